{{ config(enabled=has_study('options')) }}

with windows as (
    select
        trades.*,
        exits.* exclude (trade_id, exit_sessions),
        definitions.* exclude (structure),
        definitions.exit_sessions is null as is_settled,
        trades.signal_bar + 1 as entry_bar,
        coalesce(trades.signal_bar + 1 + definitions.exit_sessions, trades.expiry_bar) as exit_bar,
        if(definitions.side = 'short', 1, -1) as sign,
        if(definitions.scale = 'premium', trades.entry_mid, trades.entry_spot) as divisor,
        if(definitions.exit_sessions is null, trades.settlement_close, exits.last_spot) as exit_spot
    from {{ ref('trades') }} as trades
    inner join {{ source('input', 'label_definitions') }} as definitions
        on trades.structure = definitions.structure
    left join {{ ref('trade_exits') }} as exits
        on
            trades.trade_id = exits.trade_id
            and coalesce(definitions.exit_sessions, 0) = coalesce(exits.exit_sessions, 0)
),

-- Each part is per share, from the label's side, and NULL if anything that it needs is missing.
parts as (
    select
        *,
        sign * (entry_mid - if(
            is_settled, {{ intrinsic_value('exit_spot', 'call_strike', 'put_strike') }}, last_mid
        )) as option_pnl,
        if(hedge, sign * (hedge_pnl + last_delta * (exit_spot - last_spot)), 0) as net_hedge_pnl,
        entry_half_spread + if(is_settled, 0, last_half_spread) as half_spreads,
        commission / 100 * if(structure in ('call', 'put'), 1, 2) * if(is_settled, 1, 2)
            as commissions,
        if(
            hedge,
            hedge_cost_bps / 10000
            * (abs(entry_delta) * entry_spot + stock_rebalanced + abs(last_delta) * exit_spot),
            0
        ) as hedge_cost
    from windows
),

causes as (
    select
        parts.*,
        case
            when parts.entry_bar <= ends.last_quote_bar and parts.entry_mid + parts.divisor is null
                then 'no_entry_quote'
            when
                parts.entry_bar > ends.last_quote_bar
                or parts.exit_bar > if(parts.is_settled, ends.last_close_bar, ends.last_quote_bar)
                or parts.hedge and parts.exit_bar - 1 > ends.last_quote_bar
                then 'window_past_end'
            when parts.exit_bar > parts.expiry_bar or parts.exit_bar <= parts.entry_bar
                then 'exit_after_expiry'
            when
                parts.restated_bar <= parts.exit_bar
                and (setting('method') = 'corrected' or parts.is_settled)
                then 'corporate_action'
            when parts.option_pnl is null
                then if(parts.is_settled, 'no_settlement_price', 'no_exit_quote')
            when parts.net_hedge_pnl + parts.hedge_cost is null then 'incomplete_hedge_path'
        end as missing_cause
    from parts
    cross join {{ ref('data_ends') }} as ends
)

select
    causes.label,
    causes.trade_id,
    causes.timestamp,
    causes.symbol,
    causes.signal_bar as bar,
    causes.exit_bar - causes.entry_bar as window_length,
    sessions.timestamp as label_end,
    case when causes.missing_cause is null then (
        causes.option_pnl + causes.net_hedge_pnl - causes.spread_paid * causes.half_spreads
        - causes.commissions - causes.hedge_cost
    ) / causes.divisor end as value,
    causes.missing_cause,
    causes.option_pnl,
    causes.net_hedge_pnl as hedge_pnl,
    causes.half_spreads,
    causes.commissions,
    causes.hedge_cost,
    causes.divisor,
    causes.vrp as baseline_signal
from causes
inner join {{ ref('sessions') }} as sessions on causes.exit_bar = sessions.bar

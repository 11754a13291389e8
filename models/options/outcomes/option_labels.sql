{{ config(enabled=has_study('options')) }}

with contracts as (
    select
        structure_id,
        sum(abs(quantity))::integer as n_contracts
    from {{ source('input', 'structure_legs') }}
    group by structure_id
),

-- Each part is per share, from the label's side, and NULL if anything that it needs is missing.
parts as (
    select
        exits.*,
        definitions.* exclude (label, structure_id, structure, instrument_id),
        trades.* exclude (trade_id, position_id, entry_bar),
        case definitions.scale
            when 'premium' then abs(trades.entry_mid)
            when 'spot' then trades.entry_spot
            when 'capital' then abs(trades.entry_mid - trades.entry_delta * trades.entry_spot)
            when 'max_loss' then definitions.sign * (trades.entry_mid - if(
                definitions.sign > 0, settlements.least_payoff, settlements.greatest_payoff
            ))
        end as divisor,
        definitions.sign * (exits.exit_mid - trades.entry_mid) as option_pnl,
        if(definitions.hedge, definitions.sign * (hedges.stock_pnl + hedges.dividend_pnl), 0)
            as hedge_pnl,
        definitions.sign * coalesce(hedges.dividend_pnl, 0) as dividend_pnl,
        if(definitions.financing, definitions.sign * hedges.interest, 0) as interest,
        trades.entry_half_spread + exits.exit_half_spread as half_spreads,
        definitions.commission / 100 * (
            contracts.n_contracts
            + if(exits.is_settled, settlements.n_contracts, contracts.n_contracts)
        ) as commissions,
        definitions.hedge_cost_bps / 10000 * coalesce(hedges.stock_traded, 0) as hedge_cost,
        settlements.price is null as is_unpriced,
        settlements.n_contracts as n_later_legs,
        coalesce(at_signal.regime_id, 0) as signal_regime_id,
        coalesce(at_exit.regime_id, 0) as exit_regime_id
    from {{ ref('exits') }} as exits
    inner join {{ source('input', 'label_definitions') }} as definitions
        on exits.label = definitions.label
    inner join contracts on definitions.structure_id = contracts.structure_id
    inner join {{ ref('trades') }} as trades on exits.trade_id = trades.trade_id
    inner join
        {{ ref('settlements') }} as settlements
        on exits.position_id = settlements.position_id
    left join {{ ref('hedges') }} as hedges
        on exits.label = hedges.label and exits.trade_id = hedges.trade_id
    {% for name, bar in [('at_signal', 'trades.signal_bar'), ('at_exit', 'exits.exit_bar')] -%}
        left join {{ ref('regime_spans') }} as {{ name }}
            on
                trades.symbol = {{ name }}.symbol
                and {{ bar }} between {{ name }}.first_bar and {{ name }}.last_bar
    {% endfor %}
),

causes as (
    select
        parts.*,
        coalesce(parts.take_profit, parts.stop_loss) is not null as is_managed,
        -- Settlement needs a close and no quote, unless a later leg is closed that day.
        case
            when parts.exit_rule <> 'expiry' or parts.n_later_legs > 0 then parts.scheduled_bar
            when parts.is_rehedged or is_managed then parts.scheduled_bar - 1
        end as last_bar_quoted,
        case
            when parts.entry_bar <= ends.last_quote_bar and parts.entry_mid + parts.divisor is null
                then 'no_entry_quote'
            when
                greatest(parts.entry_bar, last_bar_quoted) > ends.last_quote_bar
                or parts.exit_rule = 'expiry' and parts.scheduled_bar > ends.last_close_bar
                then 'window_past_end'
            when parts.scheduled_bar not between parts.entry_bar + 1 and parts.expiry_bar
                then 'exit_after_expiry'
            when
                parts.signal_regime_id <> parts.exit_regime_id
                and (setting('method') = 'corrected' or parts.is_settled)
                then 'corporate_action'
            when off_basis.trade_id is not null then 'price_basis'
            when parts.is_settled and parts.is_unpriced then 'no_settlement_price'
            when parts.option_pnl is null then 'no_exit_quote'
            when parts.hedge_pnl is null then 'incomplete_hedge_path'
            when least(parts.divisor, if(is_managed, abs(parts.entry_mid), 1)) < 0.01 - 1e-9
                then 'no_scale'
        end as missing_cause
    from parts
    cross join {{ ref('data_ends') }} as ends
    left join {{ ref('off_basis_exits') }} as off_basis
        on parts.label = off_basis.label and parts.trade_id = off_basis.trade_id
),

-- A trade that was never going to be labelled ends when it was scheduled to.
ended as (
    select
        *,
        if(missing_cause in ('window_past_end', 'exit_after_expiry'), scheduled_bar, exit_bar)
            as end_bar
    from causes
)

select
    ended.label,
    ended.trade_id,
    ended.timestamp,
    ended.symbol,
    ended.signal_bar as bar,
    ended.end_bar - ended.entry_bar as window_length,
    ends.timestamp as label_end,
    scheduled.timestamp as scheduled_end,
    case when ended.missing_cause is null then ended.exit_reason end as exit_reason,
    case when ended.missing_cause is null then (
        ended.option_pnl + ended.hedge_pnl + ended.interest
        - ended.spread_paid * ended.half_spreads - ended.commissions - ended.hedge_cost
    ) / ended.divisor + 0 end as value,
    ended.missing_cause,
    ended.option_pnl,
    ended.hedge_pnl,
    ended.dividend_pnl,
    ended.interest,
    ended.half_spreads,
    ended.commissions,
    ended.hedge_cost,
    ended.divisor,
    ended.vrp as baseline_signal
from ended
inner join {{ ref('sessions') }} as ends on ended.end_bar = ends.bar
inner join {{ ref('sessions') }} as scheduled on ended.scheduled_bar = scheduled.bar

{{ config(enabled=has_study('options')) }}

-- Each value is rebuilt from the daily ledger's bids, asks and hedge P&L. A day that the label
-- needs and the ledger lacks makes the sum NULL, so an incomplete window cannot pass as a value.
with exits as (
    select
        coalesce(exit_sessions, 0) as exit_day,
        max(coalesce(exit_sessions, if(hedge, 999, 0))) as last_day,
        bool_or(hedge) as is_hedged
    from {{ source('input', 'label_definitions') }}
    where study = 'options'
    group by exit_day
),

totals as (
    select
        ledger.trade_id,
        exits.exit_day,
        max(case when ledger.day = 0 then ledger.mid end) as entry_mid,
        max(case when ledger.day = 0 then ledger.spot end) as entry_spot,
        max(case when ledger.day = exits.exit_day then ledger.mid end) as exit_mid,
        count(ledger.hedge_pnl) - 1 as n_steps,
        sum(ledger.hedge_pnl) as hedge_pnl,
        max(case when ledger.is_eve_of_expiry then ledger.delta end) as eve_delta,
        max(case when ledger.is_eve_of_expiry then ledger.spot end) as eve_spot
    from {{ ref('trade_ledger') }} as ledger
    inner join exits on ledger.day <= exits.last_day
    where
        (exits.is_hedged or ledger.day in (0, exits.exit_day))
        and (exits.exit_day > 0 or ledger.session < ledger.expiration)
    group by ledger.trade_id, exits.exit_day
),

rebuilt as (
    select
        parts.*,
        if(definitions.side = 'short', 1, -1)
        / if(definitions.scale = 'premium', totals.entry_mid, totals.entry_spot) as per_unit,
        per_unit * (totals.entry_mid - case
            when definitions.exit_sessions is not null then totals.exit_mid
            when closes.close is not null
                then
                    greatest(closes.close - trades.call_strike, 0)
                    + greatest(trades.put_strike - closes.close, 0)
        end) as expected_option_return,
        per_unit * case
            when not definitions.hedge then 0
            when totals.n_steps = definitions.exit_sessions then totals.hedge_pnl
            when totals.n_steps = trades.expiry_bar - trades.signal_bar - 2
                then totals.hedge_pnl + totals.eve_delta * (closes.close - totals.eve_spot)
        end as expected_hedge_return
    from {{ ref('label_ledger') }} as parts
    inner join {{ source('input', 'label_definitions') }} as definitions
        on parts.label = definitions.label
    inner join {{ ref('trades') }} as trades on parts.trade_id = trades.trade_id
    left join totals
        on
            parts.trade_id = totals.trade_id
            and coalesce(definitions.exit_sessions, 0) = totals.exit_day
    left join {{ ref('closes') }} as closes
        on trades.symbol = closes.symbol and trades.expiration = closes.timestamp
)

select *
from rebuilt
where not coalesce(
    abs(option_return - expected_option_return) + abs(hedge_return - expected_hedge_return)
    + abs(option_return + hedge_return + spread_cost + commission_cost + hedge_cost - value)
    <= 1e-9 * (1 + abs(value))
    and greatest(spread_cost, commission_cost, hedge_cost) <= 0,
    false
)

{{ config(tags='options') }}

-- The models add up gains over intervals. Here every purchase and sale goes through an account.
with settings as (
    select
        marks.*,
        definitions.* exclude (label),
        if(definitions.hedge and not marks.is_exit, -marks.delta, 0) as shares,
        marks.symbol not in (select futures.symbol from {{ ref('futures_symbols') }} as futures)
            as is_stock
    from {{ ref('sampled_marks') }} as marks
    inner join {{ source('input', 'label_definitions') }} as definitions
        on marks.label = definitions.label
    where
        marks.is_entry or marks.is_exit
        or definitions.is_rehedged and marks.delta + marks.spot is not null
),

moves as (
    select
        *,
        lag(shares, 1, 0) over history as shares_before,
        if(hedge, (shares - shares_before) * spot, 0) as stock_bought,
        lag(worth + if(hedge and is_stock, shares * spot, 0)) over history as invested,
        lag(timestamp) over history as previous_day,
        bar - lag(bar) over history - 1 as n_skipped
    from settings
    window history as (partition by label, trade_id order by bar)
),

flows as (
    select
        moves.*,
        case when moves.is_entry then -moves.worth when moves.is_exit then moves.worth else 0 end
        - moves.stock_bought
        - moves.hedge_cost_bps * abs(moves.stock_bought) / 1e4
        - if(
            moves.is_entry or moves.is_exit,
            moves.spread_paid * moves.half_spread + moves.commission * moves.n_contracts * 0.01,
            0
        )
        + moves.shares_before * (
            select coalesce(sum(dividends.cash), 0)
            from {{ ref('dividends') }} as dividends
            where
                dividends.symbol = moves.symbol
                and dividends.timestamp between moves.previous_day + 1 and moves.timestamp
        )
        - if(
            moves.financing and not moves.is_entry,
            moves.invested
            * rates.rate
            * date_diff('day', moves.previous_day, moves.timestamp)
            / 365,
            0
        ) as cash
    from moves
    left join {{ ref('daily_rates') }} as rates on moves.previous_day = rates.timestamp
),

payoffs as (
    select
        legs.trade_id,
        sum(legs.quantity * if(
            legs.is_call, greatest(level - legs.strike, 0), greatest(legs.strike - level, 0)
        )) as payoff
    from {{ ref('trade_legs') }} as legs
    semi join settings on legs.trade_id = settings.trade_id and settings.scale = 'max_loss'
    inner join {{ ref('trade_legs') }} as others on legs.trade_id = others.trade_id
    cross join unnest([0, others.strike]) as levels (level)
    group by legs.trade_id, others.leg, level
),

accounts as (
    select
        label,
        trade_id,
        case when count(cash) = count(*) then sum(cash) end as balance,
        bool_or(is_rehedged and n_skipped > max_hedge_gap) as has_long_gap,
        max(case when is_entry then case scale
            when 'premium' then abs(worth)
            when 'spot' then spot
            when 'capital' then abs(worth - delta * spot)
            else worth - (
                select min(flows.sign * payoffs.payoff) from payoffs
                where payoffs.trade_id = flows.trade_id
            )
        end end) as unit
    from flows
    group by label, trade_id
)

select *
from {{ ref('label_ledger') }}
inner join accounts using (label, trade_id)
where has_long_gap or not coalesce(
    abs(balance - value * unit) + unit * abs(
        option_return + hedge_return + interest_return + spread_cost + commission_cost + hedge_cost
        - value
    ) <= 1e-8 * (1 + abs(balance)),
    false
)

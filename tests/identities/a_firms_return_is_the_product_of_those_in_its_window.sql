{{ config(tags='firms') }}

-- By dates and multiplication, where the models take differences of running sums of logs. Every
-- one-period window is checked, and a share of the longer ones.
with earned as (
    select
        symbol,
        case
            when {{ is_daily() }} then timestamp
            else last_day(timestamp + to_months((setting('return_timing') = 'forward')::integer))
        end as day,
        ret
    from {{ ref('firm_periods') }}
    where ret is not null
),

strides as (
    select distinct
        window_id,
        if(horizon = 1, 1, 1 + (select count(*) from earned) * horizon // 500000)::ubigint as stride
    from {{ source('input', 'label_definitions') }}
    where study = 'firms'
),

sampled as (
    select returns.*
    from {{ ref('firm_returns') }} as returns
    inner join strides on returns.window_id = strides.window_id
    where
        coalesce(returns.missing_cause, 'no_return') = 'no_return'
        and hash(returns.symbol, returns.timestamp) % strides.stride = 0
),

days as (
    select
        sampled.window_id,
        sampled.row_id,
        sampled.symbol,
        sampled.ret as value,
        sampled.label_end,
        sampled.horizon,
        coalesce(
            sessions.timestamp, last_day(sampled.decision_date + to_months(steps.step::integer))
        )
            as day
    from sampled
    cross join unnest(generate_series(1, sampled.horizon)) as steps (step)
    left join {{ ref('sessions') }} as sessions
        on {{ is_daily() }} and sampled.first_bar + steps.step - 1 = sessions.bar
),

lasts as (
    select
        symbol,
        max(day) as day
    from earned
    group by symbol
)

select
    days.window_id,
    days.row_id
from days
left join earned on days.symbol = earned.symbol and days.day = earned.day
left join lasts on days.symbol = lasts.symbol
group by days.window_id, days.row_id
having
    max(days.day) <> max(days.label_end)
    or (count(earned.ret) > 0 and bool_and(earned.ret is not null or days.day > lasts.day))
    <> (max(days.value) is not null)
    or abs(
        greatest(1 + max(days.value), 0)
        - product(greatest(1 + earned.ret, 0)) filter (earned.ret is not null)
    )
    > 1e-9 * (1 + abs(max(days.value)))

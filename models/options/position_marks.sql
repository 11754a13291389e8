{{ config(enabled=has_study('options')) }}

with strike_marks as not materialized (
    select * from {{ ref('strike_marks') }}
),

positions as (
    select * exclude (holds_call, holds_put, is_one_of_two)
    from strike_marks
    where not is_one_of_two

    -- A strangle has a row at each of its strikes, and is quoted only when both are.
    union all by name
    select
        position_id,
        bar,
        max(case when holds_call then spot end) as spot,
        max(call_bid) as call_bid,
        max(call_ask) as call_ask,
        max(put_bid) as put_bid,
        max(put_ask) as put_ask,
        case when count(mid) = 2 then sum(mid) end as mid,
        case when count(delta) = 2 then sum(delta) end as delta,
        bool_or(is_delta_derived) as is_delta_derived
    from strike_marks
    where is_one_of_two and setting('has_single_legs')
    group by position_id, bar
),

-- A hedge step exists only between adjacent sessions: nothing is carried over a gap.
steps as (
    select
        *,
        case when lag(bar) over history = bar - 1 then lag(delta) over history end as delta_carried,
        spot - lag(spot) over history as spot_change
    from positions
    window history as (partition by position_id order by bar)
)

select
    position_id,
    bar,
    call_bid,
    call_ask,
    put_bid,
    put_ask,
    mid,
    delta,
    is_delta_derived,
    spot,
    delta_carried,
    case when mid is not null then delta_carried * spot_change end as hedge_pnl
from steps

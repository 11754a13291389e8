{{ config(enabled=has_study('options')) }}

with holdings as (
    select
        positions.position_id,
        positions.first_bar,
        positions.last_bar,
        positions.n_strikes,
        legs.strike_id,
        sum(if(legs.is_call, legs.quantity, 0)) as calls,
        sum(if(legs.is_call, 0, legs.quantity)) as puts,
        min(legs.leg) = 1 as is_first
    from {{ ref('trade_legs') }} as legs
    inner join {{ ref('positions') }} as positions on legs.trade_id = positions.position_id
    group by all
),

strikes as not materialized (
    select
        holdings.position_id,
        marks.bar,
        holdings.n_strikes,
        {{ held('calls * call_mid', 'puts * put_mid') }} as mid,
        {{ held('abs(calls) * (call_ask - call_bid)', 'abs(puts) * (put_ask - put_bid)') }} / 2
            as half_spread,
        {{ held('calls * call_delta', 'puts * put_delta') }} as delta,
        case when holdings.is_first then if(calls = 0, marks.put_spot, marks.call_spot) end as spot,
        calls <> 0 and marks.is_call_delta_derived or puts <> 0 and marks.is_put_delta_derived
            as is_delta_derived
    from {{ ref('strike_marks') }} as marks
    inner join holdings
        on
            marks.strike_id = holdings.strike_id
            and marks.bar between holdings.first_bar and holdings.last_bar
),

-- A position is quoted only when all its legs are. Integers add up the same in any order.
positions as (
    select * exclude (n_strikes) from strikes
    where n_strikes = 1
    union all
    select
        position_id,
        bar,
        {% for name, unit in [('mid', '1e10'), ('half_spread', '1e10'), ('delta', '1e15')] -%}
            case when count({{ name }}) = max(n_strikes) then
                sum(({{ name }} * {{ unit }})::bigint)::bigint / {{ unit }}
            end as {{ name }},
        {% endfor -%}
        max(spot) as spot,
        bool_or(is_delta_derived) as is_delta_derived
    from strikes
    where n_strikes > 1
    group by position_id, bar
)

select
    * replace (
        case when mid is not null then half_spread end as half_spread,
        case when mid is not null then delta end as delta
    )
from positions

{{ config(enabled=has_study('options')) }}

with scored as (
    select
        choice_id,
        leg,
        strike,
        root_number,
        signal_delta,
        round(distance, 9) as distance
    from {{ ref('candidates') }}
    where is_near and rule in ('delta', 'moneyness')
),

-- A straddle's legs are chosen together, at the strike where their deltas sum nearest to zero.
pairs as (
    select
        choice_id,
        strike,
        root_number,
        max(case when is_call then signal_delta end) as call_delta,
        max(case when not is_call then signal_delta end) as put_delta,
        abs(call_delta + put_delta) as distance
    from {{ ref('candidates') }}
    where is_near and rule = 'pair'
    group by choice_id, strike, root_number
    having distance is not null
),

nearest as (
    select
        choice_id,
        leg,
        {{ at_nearest('strike') }} as strike,
        {{ at_nearest('root_number') }} as root_number,
        {{ at_nearest('signal_delta') }} as signal_delta,
        min(distance) as distance
    from scored
    group by choice_id, leg
    union all
    select
        choice_id,
        unnest([1, 2])::utinyint as leg,
        {{ at_nearest('strike') }} as strike,
        {{ at_nearest('root_number') }} as root_number,
        unnest([{{ at_nearest('call_delta') }}, {{ at_nearest('put_delta') }}]) as signal_delta,
        unnest([min(distance), 0]) as distance
    from pairs
    group by choice_id
)

select * from nearest

union all

-- A leg set by another's strike takes that leg's root, if it can.
select
    followers.choice_id,
    followers.leg,
    followers.strike,
    {% for name in ['root_number', 'signal_delta'] -%}
        arg_min_null(
            followers.{{ name }},
            if(followers.root_number = nearest.root_number, -1, followers.root_number)
        ) as {{ name }},
    {% endfor -%}
    0 as distance
from {{ ref('candidates') }} as followers
inner join nearest
    on
        followers.choice_id = nearest.choice_id and followers.anchor = nearest.leg
        and followers.strike = {{ strike_key('(nearest.strike + followers.target)') }}
where followers.rule = 'strike'
group by followers.choice_id, followers.leg, followers.strike

{{ config(enabled=has_study('options')) }}

with legs as (
    select
        positions.position_id,
        positions.first_session,
        positions.last_session,
        len(positions.legs)::utinyint as n_legs,
        -- Each expiration of an option on a future has its own S. The hedge is in the nearest.
        list_filter(positions.legs, lambda leg: leg.expiry_bar = positions.expiry_bar)[1].leg
            as front_leg,
        unnest(positions.legs, max_depth := 2)  -- noqa: AL03
    from {{ ref('positions') }} as positions
),

sums as (
    select
        legs.position_id,
        marks.timestamp,
        count(*) = legs.n_legs as is_listed,
        {{ sum_of_legs('legs.quantity * marks.mid', 1e11) }} as mid,
        {{ sum_of_legs('abs(legs.quantity) * (marks.ask - marks.bid) / 2', 1e11) }} as half_spread,
        {{ sum_of_legs('legs.quantity * marks.delta', 1e13) }} as delta,
        {{ sum_of_legs('legs.quantity * marks.mid_as_given', 1e11) }} as mid_as_given,
        max(case when legs.leg = legs.front_leg then marks.spot end) as spot,
        max(case when legs.leg = legs.front_leg then marks.spot_as_given end) as spot_as_given,
        bool_or(marks.is_delta_derived) as is_delta_derived
    from {{ ref('contract_marks') }} as marks
    inner join legs
        on
            marks.strike_id = legs.strike_id and marks.is_call = legs.is_call
            and marks.timestamp between legs.first_session and legs.last_session
    group by legs.position_id, marks.timestamp, legs.n_legs
)

select
    sums.position_id,
    sessions.bar,
    {% for name in ['mid', 'half_spread', 'delta'] -%}
        case when sums.is_listed and isfinite(sums.mid + sums.{{ name }}) then sums.{{ name }} end
            as {{ name }},
    {% endfor -%}
    case when sums.is_listed then nullif(sums.mid_as_given, 'nan') end as mid_as_given,
    sums.spot,
    sums.spot_as_given,
    sums.is_delta_derived
from sums
inner join {{ ref('sessions') }} as sessions on sums.timestamp = sessions.timestamp

{{ config(enabled=has_study('options')) }}

with prices as (
    select
        positions.*,
        if(positions.is_am_settled, closes.settlement_price, closes.close) as price
    from {{ ref('positions') }} as positions
    left join {{ ref('closes') }} as closes
        on positions.symbol = closes.symbol and positions.expiry_bar = closes.bar
),

marks_at_expiry as (
    select marks.*
    from {{ ref('leg_marks') }} as marks
    inner join {{ ref('positions') }} as positions
        on marks.trade_id = positions.position_id and marks.session = positions.expiration
    where setting('has_later_legs')
),

-- A leg of a later expiration is closed at its mid.
later_legs as (
    select
        legs.trade_id as position_id,
        case when count(marks.mid) = count(*) then {{ exact_sum('legs.quantity * marks.mid') }} end
            as mid,
        {{ exact_sum('abs(legs.quantity) * (marks.ask - marks.bid) / 2') }} as half_spread,
        sum(abs(legs.quantity)) as n_contracts
    from {{ ref('trade_legs') }} as legs
    inner join {{ ref('positions') }} as positions
        on legs.trade_id = positions.position_id and legs.expiry_bar > positions.expiry_bar
    left join marks_at_expiry as marks
        on legs.trade_id = marks.trade_id and legs.leg = marks.leg
    group by legs.trade_id
),

expiring as (
    select
        *,
        list_filter(legs, lambda leg: leg.expiry_bar = expiry_bar) as own_legs,
        -- A payoff is straight between strikes, so its extremes lie at a strike or at zero.
        case when setting('has_max_loss') then list_transform(
            [0] || list_transform(legs, lambda leg: leg.strike),
            lambda level: {{ payoff('legs', 'level') }}
        ) end as payoffs
    from prices
)

select
    expiring.position_id,
    expiring.price,
    {{ payoff('expiring.own_legs', 'expiring.price') }}
    + if(later_legs.position_id is null, 0, later_legs.mid) as value,
    coalesce(later_legs.half_spread, 0) as half_spread,
    coalesce(later_legs.n_contracts, 0) as n_contracts,
    list_min(expiring.payoffs) as least_payoff,
    list_max(expiring.payoffs) as greatest_payoff
from expiring
left join later_legs on expiring.position_id = later_legs.position_id

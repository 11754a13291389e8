{{ config(enabled=has_study('options')) }}

with spans as (
    select
        position_id,
        min(signal_bar) as first_bar,
        max(last_quoted_bar) as last_bar
    from {{ ref('selections') }}
    group by position_id
),

-- A position is numbered after its first trade, and has that trade's legs.
legs as (
    select
        legs.trade_id as position_id,
        max(legs.expiry_bar) as last_expiry_bar,
        list_sort(list({
            'leg': legs.leg, 'is_call': legs.is_call, 'quantity': legs.quantity,
            'strike': legs.strike, 'expiry_bar': legs.expiry_bar, 'strike_id': legs.strike_id
        })) as legs
    from {{ ref('trade_legs') }} as legs
    semi join spans on legs.trade_id = spans.position_id
    group by legs.trade_id
)

select
    spans.position_id,
    coalesce(day_before.timestamp, first_session.timestamp) as day_before,
    first_session.timestamp as first_session,
    last_session.timestamp as last_session,
    selections.structure_id,
    selections.symbol,
    selections.expiration,
    selections.expiry_bar,
    selections.is_am_settled,
    legs.last_expiry_bar > selections.expiry_bar as has_later_leg,
    legs.legs
from {{ ref('selections') }} as selections
inner join spans on selections.trade_id = spans.position_id
inner join legs on spans.position_id = legs.position_id
left join {{ ref('sessions') }} as day_before on spans.first_bar - 1 = day_before.bar
inner join {{ ref('sessions') }} as first_session on spans.first_bar = first_session.bar
inner join {{ ref('sessions') }} as last_session on spans.last_bar = last_session.bar

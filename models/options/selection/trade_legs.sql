{{ config(enabled=has_study('options')) }}

with totals as (
    select
        structure_id,
        sum(quantity)::integer as quantity
    from {{ source('input', 'structure_legs') }}
    group by structure_id
)

select
    selections.trade_id,
    legs.leg,
    structures.n_legs,
    if(legs.is_call, 'call', 'put') as "right",  -- noqa: RF06
    legs.is_call,
    case
        when not structures.balance then legs.quantity
        else
            totals.quantity * if(legs.is_call, -selections.put_delta, selections.call_delta)
            / (selections.call_delta - selections.put_delta)
    end::double as quantity,
    legs.symbol,
    legs.root,
    legs.expiration,
    legs.expiry_bar,
    legs.strike,
    hash(text_key(legs.symbol), text_key(legs.root), legs.expiration, legs.strike) as strike_id
from {{ ref('chosen_legs') }} as legs
inner join {{ ref('selections') }} as selections on legs.choice_id = selections.choice_id
inner join {{ source('input', 'structures') }} as structures
    on selections.structure_id = structures.structure_id
inner join totals on selections.structure_id = totals.structure_id

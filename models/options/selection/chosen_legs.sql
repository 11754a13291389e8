{{ config(enabled=has_study('options'), materialized='ephemeral') }}

select
    choices.* exclude (listing_id),
    found.* exclude (choice_id, root_number),
    legs.is_call,
    legs.quantity,
    legs.rule
from {{ ref('leg_choices') }} as found
inner join {{ ref('expiration_choices') }} as choices
    on found.choice_id = choices.choice_id and found.root_number = choices.root_number
inner join {{ source('input', 'structure_legs') }} as legs
    on
        choices.structure_id = legs.structure_id
        and choices.tenor = legs.tenor and found.leg = legs.leg

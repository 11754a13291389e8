{{ config(tags='options') }}

select
    labels.label,
    labels.symbol,
    labels.timestamp,
    labels.value
from {{ ref('option_labels') }} as labels
inner join {{ source('input', 'label_definitions') }} as definitions
    on labels.label = definitions.label
-- A spread can be marked above its greatest payoff, so this holds only where every leg is sold.
anti join {{ source('input', 'structure_legs') }} as legs
    on definitions.structure_id = legs.structure_id and legs.quantity < 0
where
    definitions.side = 'short'
    and not (definitions.hedge or definitions.financing)
    and definitions.scale = 'premium'
    and labels.value > 1

{{ config(enabled=has_study('options')) }}

select
    labels.label,
    labels.symbol,
    labels.timestamp,
    labels.value
from {{ ref('option_labels') }} as labels
inner join {{ source('input', 'label_definitions') }} as definitions
    on labels.label = definitions.label
where
    definitions.side = 'short'
    and not definitions.hedge
    and definitions.scale = 'premium'
    and labels.value > 1

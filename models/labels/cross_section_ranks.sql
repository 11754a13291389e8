{{ config(meta={'split_by': 'raw_outcomes.bar'}) }}

select
    outcomes.label,
    outcomes.bar,
    outcomes.row_id,
    {{ doubled_rank('by_value') }} / 2 as average_rank
from {{ ref('raw_outcomes') }} as outcomes
inner join {{ source('input', 'label_definitions') }} as definitions
    on
        outcomes.label = definitions.label
        and (definitions.transform = 'rank' or definitions.classes > 2)
where outcomes.value is not null
window by_value as (partition by outcomes.label, outcomes.bar order by outcomes.value)

{{ config(materialized='view') }}

with transformed as (
    select
        raw.* replace (
            {% for name in ['label_end', 'scheduled_end', 'window_length', 'n_periods'] -%}
                coalesce(sections.{{ name }}, raw.{{ name }}) as {{ name }},
            {% endfor -%}
            case
                when raw.value is null or definitions.transform = 'none' then raw.value
                when definitions.transform = 'winsor'
                    then least(greatest(raw.value, sections.lower_bound), sections.upper_bound)
                when definitions.transform = 'zscore'
                    then (raw.value - sections.mean) / sections.deviation
                when definitions.transform = 'rank'
                    then 2 * (ranks.average_rank - 1) / nullif(sections.n - 1, 0) - 1
                when definitions.classes = 2 then (raw.value > sections.median)::integer
                when sections.n >= definitions.classes
                    then floor(definitions.classes * (ranks.average_rank - 0.5) / sections.n)
            end as value
        )
    from {{ ref('raw_outcomes') }} as raw
    inner join {{ source('input', 'label_definitions') }} as definitions
        on raw.label = definitions.label
    left join {{ ref('cross_sections') }} as sections
        on raw.label = sections.label and raw.bar = sections.bar
    left join {{ ref('cross_section_ranks') }} as ranks
        on raw.label = ranks.label and raw.bar = ranks.bar and raw.row_id = ranks.row_id
)

select
    * replace (
        coalesce(missing_cause, if(value is null, 'too_few_names', null)) as missing_cause,
        case when value is not null then exit_reason end as exit_reason
    ),
    {{ is_holdout('scheduled_end') }} as is_holdout
from transformed

{{ config(enabled=has_study('firms')) }}

select
    labels.label,
    count(ended.row_id) as n_ended,
    {{ exact_mean('case when ended.row_id is not null then labels.value end') }} as mean_ended,
    count(*) - n_ended as n_others,
    {{ exact_mean('case when ended.row_id is null then labels.value end') }} as mean_others
from {{ ref('development') }} as labels
inner join {{ source('input', 'label_definitions') }} as definitions
    on labels.label = definitions.label and definitions.horizon > 1
left join {{ ref('firm_returns') }} as ended
    on
        definitions.window_id = ended.window_id and labels.row_id = ended.row_id
        and ended.stop_bar < ended.last_bar
group by labels.label

{{ config(enabled=has_study('firms')) }}

with chosen as (
    select min(label) as label
    from {{ source('input', 'label_definitions') }}
    where study = 'firms' and transform <> 'none'
)

select
    max(labels.timestamp) as timestamp,
    count(*) as n_firms,
    bounds.lower_bound,
    bounds.median,
    bounds.upper_bound,
    count(*) filter (labels.value not between bounds.lower_bound and bounds.upper_bound)
        as n_clipped,
    count(*) filter (labels.value > bounds.median) / count(*) as share_upper_class,
    count(*) filter (labels.value = bounds.median) / count(*) as share_tied
from {{ ref('firm_labels') }} as labels
inner join chosen on labels.label = chosen.label
inner join {{ ref('cross_sections') }} as bounds
    on labels.label = bounds.label and labels.bar = bounds.bar
where labels.value is not null and not {{ is_holdout('labels.label_end') }}
group by bounds.bar, bounds.lower_bound, bounds.median, bounds.upper_bound

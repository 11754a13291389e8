with centres as (
    select
        label,
        count(*) as n_rows,
        {{ exact_sum('weight') }} as n_eff,
        {{ exact_mean('value') }} as mean,
        count(*) filter (value > 0) / count(*) as share_positive,
        count(*) filter (value = 0) as n_zero,
        min(value) as min,
        max(value) as max,
        quantile_cont(value, [0.001, 0.01, 0.25, 0.5, 0.75, 0.99, 0.999]) as quantiles,
        median(window_length) as median_window,
        median(n_periods) as median_periods
    from {{ ref('development') }}
    group by label
),

-- Deviations are measured in ranges, so that their powers fit the exact sums.
deviations as (
    select
        development.label,
        (development.value - centres.mean) / nullif(centres.max - centres.min, 0) as z,
        z * z as zz
    from {{ ref('development') }} as development
    inner join centres on development.label = centres.label
),

moments as (
    select
        label,
        {{ exact_mean('zz') }} as m2,
        {{ exact_mean('zz * z') }} as m3,
        {{ exact_mean('zz * zz') }} as m4
    from deviations
    group by label
)

select
    definitions.label,
    coalesce(centres.n_rows, 0) as n_rows,
    centres.n_eff,
    centres.mean,
    (centres.max - centres.min)
    * sqrt(coalesce(moments.m2, 0) * centres.n_rows / nullif(centres.n_rows - 1, 0)) as std,
    centres.share_positive,
    moments.m3 / moments.m2 ** 1.5 as skew,
    moments.m4 / moments.m2 ** 2 - 3 as kurtosis,
    centres.min,
    centres.max,
    centres.n_eff / centres.n_rows as n_eff_ratio,
    centres.median_window,
    1 / centres.median_periods as full_overlap_ratio,
    centres.n_zero,
    centres.quantiles,
    case
        when centres.n_rows is null then 'no labelled development rows'
        when centres.n_rows = 1 then 'one labelled development row'
        when centres.min = centres.max then 'the label is constant'
    end as null_reason
from {{ source('input', 'label_definitions') }} as definitions
left join centres on definitions.label = centres.label
left join moments on definitions.label = moments.label

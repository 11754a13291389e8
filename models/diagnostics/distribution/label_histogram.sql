-- Each study's own axis, in 120 bins. Bins -1 and 120 count the rows beyond it.
with axes as (
    select
        label,
        case
            when transform = 'zscore' then -1.5
            when study = 'firms' or side = 'long' or transform in ('rank', 'class') then -1
            else -2
        end * unit as low,
        3 * unit / 120 as width
    from (
        select
            *,
            case
                when transform = 'zscore' then 3
                when transform = 'rank' then 1
                when transform = 'class' then classes / 2
                when scale in ('spot', 'capital') then 0.1
                when study = 'firms' and form <> 'monthly' then sqrt(horizon / 25)
                else 1
            end::double as unit
        from {{ source('input', 'label_definitions') }}
    )
),

bins as (
    select
        development.label,
        case
            when development.value < axes.low then -1
            when development.value > axes.low + 120 * axes.width then 120
            else least(floor((development.value - axes.low) / axes.width + 1e-9), 119)
        end::integer as bin,
        count(*) as n_rows
    from {{ ref('development') }} as development
    inner join axes on development.label = axes.label
    group by all
)

select
    bins.label,
    case when bins.bin >= 0 then axes.low + bins.bin * axes.width end as bin_start,
    case when bins.bin < 120 then axes.low + (bins.bin + 1) * axes.width end as bin_end,
    bins.n_rows
from bins
inner join axes on bins.label = axes.label

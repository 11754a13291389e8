{{ config(enabled=has_study('firms')) }}

select
    max(months.timestamp) as timestamp,
    count(*) as n_firms,
    bounds.lower_bound,
    bounds.median,
    bounds.upper_bound,
    count(*) filter (months.outcome not between bounds.lower_bound and bounds.upper_bound)
        as n_clipped,
    count(*) filter (months.outcome > bounds.median) / count(*) as share_upper_class,
    count(*) filter (months.outcome = bounds.median) / count(*) as share_tied
from {{ ref('firm_months') }} as months
inner join {{ ref('month_bounds') }} as bounds on months.bar = bounds.bar
where months.outcome is not null and not {{ is_holdout('months.label_end') }}
group by bounds.bar, bounds.lower_bound, bounds.median, bounds.upper_bound

with counts as (
    select
        label,
        count(*) as n_candidates,
        count(*) - count(value) as n_null,
        count(*) filter (not isfinite(value)) as n_non_finite
    from {{ ref('labels') }}
    group by label
)

select
    counts.label,
    counts.n_candidates,
    counts.n_null,
    1 - counts.n_null / counts.n_candidates as coverage,
    summary.n_zero,
    {% for name in ['p001', 'p01', 'p25', 'p50', 'p75', 'p99', 'p999'] -%}
        summary.quantiles[{{ loop.index }}] as {{ name }},
    {% endfor -%}
    summary.min = summary.max as is_constant,
    counts.n_non_finite > 0 as has_non_finite,
    greatest(summary.max - p99, p01 - summary.min) > 10 * nullif(p99 - p01, 0) as has_extreme_tail
from counts
inner join {{ ref('label_summary') }} as summary on counts.label = summary.label

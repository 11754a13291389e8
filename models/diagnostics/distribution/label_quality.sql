with counts as (
    select
        label,
        sum(n_rows)::bigint as n_candidates,
        sum(if(missing_cause is null, 0, n_rows))::bigint as n_null,
        sum(n_non_finite) as n_non_finite,
        min(timestamp) as first_timestamp,
        max(timestamp) as last_timestamp
    from {{ ref('label_counts') }}
    group by label
),

names as (
    select
        label,
        count(*) as n_names
    from {{ ref('name_spans') }}
    group by label
)

select
    counts.label,
    counts.n_candidates,
    counts.n_null,
    counts.first_timestamp,
    counts.last_timestamp,
    names.n_names,
    1 - counts.n_null / counts.n_candidates as coverage,
    summary.n_zero,
    {% for name in ['p001', 'p01', 'p25', 'p50', 'p75', 'p99', 'p999'] -%}
        summary.quantiles[{{ loop.index }}] as {{ name }},
    {% endfor -%}
    summary.min = summary.max as is_constant,
    counts.n_non_finite > 0 as has_non_finite,
    greatest(summary.max - p99, p01 - summary.min) > 10 * nullif(p99 - p01, 0) as has_extreme_tail
from counts
inner join names on counts.label = names.label
inner join {{ ref('label_summary') }} as summary on counts.label = summary.label

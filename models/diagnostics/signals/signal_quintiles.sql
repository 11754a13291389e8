select
    signal,
    label,
    quintile,
    sum(n_rows)::bigint as n_rows,
    count(*) as n_periods,
    {{ exact_mean('mean_value') }} as mean_value,
    {{ exact_mean('weighted_value') }} as weighted_value
from {{ ref('quantile_returns') }}
group by signal, label, quintile

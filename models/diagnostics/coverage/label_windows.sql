select
    label,
    window_length,
    label_end - timestamp as calendar_days,
    sum(n_rows)::bigint as n_rows,
    sum(if(is_holdout, 0, n_rows))::bigint as n_development_rows
from {{ ref('label_counts') }}
where missing_cause is null
group by all

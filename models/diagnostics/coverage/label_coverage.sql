select
    label,
    missing_cause,
    sum(n_rows)::bigint as n_rows
from {{ ref('label_counts') }}
group by label, missing_cause

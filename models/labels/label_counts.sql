select
    label,
    timestamp,
    label_end,
    scheduled_end,
    window_length,
    is_holdout,
    missing_cause,
    count(*) as n_rows,
    count(*) filter (not isfinite(value)) as n_non_finite
from {{ ref('labels') }}
group by all

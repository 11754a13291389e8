select
    label,
    missing_cause,
    count(*) as n_rows
from {{ ref('labels') }}
group by label, missing_cause

select
    label,
    window_length,
    label_end - timestamp as calendar_days,
    count(*) as n_rows,
    count(*) filter (not is_holdout) as n_development_rows
from {{ ref('labels') }}
where value is not null
group by all

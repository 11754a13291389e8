select
    signal,
    label,
    year(timestamp) as year,
    count(ic) as n_periods,
    {{ exact_mean('ic') }} as mean_ic
from {{ ref('ic_series') }}
group by all

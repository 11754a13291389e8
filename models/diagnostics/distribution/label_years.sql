select
    label,
    year(timestamp) as year,
    count(*) as n_periods,
    median(n_names) as median_names,
    {{ exact_mean('mean') }} as mean,
    {{ exact_mean('dispersion') }} as dispersion
from {{ ref('label_dispersion') }}
group by all

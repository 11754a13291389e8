with periods as (
    select
        label,
        max(timestamp) as timestamp,
        count(*) as n_names,
        {{ exact_sum('value') }} as total,
        {{ exact_sum('value * value') }} as total_of_squares
    from {{ ref('development') }}
    group by label, bar
)

select
    label,
    timestamp,
    n_names,
    total / n_names as mean,
    sqrt(greatest(total_of_squares - total * total / n_names, 0) / nullif(n_names - 1, 0))
        as dispersion
from periods

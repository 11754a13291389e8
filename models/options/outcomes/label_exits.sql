{{ config(enabled=has_study('options')) }}

select
    label,
    exit_reason,
    count(*) as n_rows,
    {{ exact_mean('value') }} as mean_value,
    avg(window_length) as mean_window
from {{ ref('development') }}
group by label, exit_reason

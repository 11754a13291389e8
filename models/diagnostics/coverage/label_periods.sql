with windows as (
    select
        label,
        max(n_periods) as longest,
        max(window_length) as n_bars,
        count(*) as n_rows
    from {{ ref('development') }}
    group by label
)

select
    definitions.label,
    coalesce(windows.longest, 1) as longest_window,
    coalesce(windows.n_rows, 0) as n_rows,
    case definitions.form
        when 'daily' then setting('sessions_a_year') when 'weekly' then 52 else 12
    end as periods_a_year,
    if(definitions.form = 'monthly', 12, setting('sessions_a_year')) / coalesce(windows.n_bars, 1)
        as windows_a_year
from {{ source('input', 'label_definitions') }} as definitions
left join windows on definitions.label = windows.label

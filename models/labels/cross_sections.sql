with sections as (
    select
        outcomes.label,
        outcomes.bar,
        list_sort(list(outcomes.value) filter (outcomes.value is not null)) as sorted,
        count(outcomes.value) as n,
        setting('winsor_quantile')::decimal(10, 9) as tail,
        -- A transformed value is known only once the last of its cross-section is.
        max(outcomes.scheduled_end) as scheduled_end,
    {% for name in ['label_end', 'window_length', 'n_periods'] -%}
        max(case when outcomes.value is not null then outcomes.{{ name }} end)
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('raw_outcomes') }} as outcomes
    inner join {{ source('input', 'label_definitions') }} as definitions
        on outcomes.label = definitions.label and definitions.transform <> 'none'
    group by outcomes.label, outcomes.bar
)

-- Lists count from 1. Decimal arithmetic keeps a half exactly a half, and round() takes it up.
select
    * exclude (sorted, tail),
    sorted[1 + round(tail * (n - 1))::bigint] as lower_bound,
    (sorted[(n + 1) // 2] + sorted[n // 2 + 1]) / 2 as median,
    sorted[1 + round((1 - tail) * (n - 1))::bigint] as upper_bound,
    list_avg(sorted) as mean,
    case when sorted[1] < sorted[n] then list_stddev_samp(sorted) end as deviation
from sections

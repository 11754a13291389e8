-- A name's last rows cannot have a label, since their windows are still open. No other gap is due.
with budgets as (
    select
        definitions.label,
        periods.longest_window + definitions.entry_lag
        - (definitions.study = 'firms' and setting('return_timing') <> 'same_month')::integer
            as trailing_budget
    from {{ source('input', 'label_definitions') }} as definitions
    inner join {{ ref('label_periods') }} as periods on definitions.label = periods.label
),

names as (
    select
        label,
        symbol,
    {% for place in ['leading', 'interior', 'trailing'] -%}
        sum(if(place = '{{ place }}', n_rows, 0)) as n_{{ place }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('label_gaps') }}
    where missing_cause <> 'screened_out'
    group by label, symbol
)

select
    budgets.label,
    budgets.trailing_budget,
    {% for place in ['leading', 'interior', 'trailing'] -%}
        coalesce(sum(names.n_{{ place }}), 0)::bigint as n_{{ place }},
    {% endfor -%}
    sum(greatest(names.n_trailing - budgets.trailing_budget, 0))::bigint as n_trailing_over_budget
from budgets
left join names on budgets.label = names.label
group by budgets.label, budgets.trailing_budget

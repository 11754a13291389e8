{{ config(tags='options') }}

with selected as (
    select
        definitions.label,
        count(selections.trade_id) as n_trades
    from {{ source('input', 'label_definitions') }} as definitions
    inner join {{ ref('selections') }} as selections
        on definitions.structure_id = selections.structure_id
    anti join {{ ref('data_faults') }} as faults
        on
            selections.symbol = faults.symbol and selections.timestamp = faults.timestamp
            and faults.action = 'absent'
    group by definitions.label
),

accounted as (
    select
        label,
        sum(n_rows) as n_rows
    from {{ ref('label_coverage') }}
    group by label
)

select
    selected.label,
    selected.n_trades,
    accounted.n_rows
from selected
left join accounted on selected.label = accounted.label
where selected.n_trades is distinct from accounted.n_rows

{{ config(tags='firms') }}
-- depends_on: {{ ref('firm_returns') }}

select
    summary.label,
    summary.n_rows,
    summary.n_eff
from {{ ref('label_summary') }} as summary
inner join {{ source('input', 'label_definitions') }} as definitions
    on summary.label = definitions.label
where definitions.horizon = 1 and summary.n_rows <> coalesce(summary.n_eff, 0)

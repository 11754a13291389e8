{{ config(enabled=has_study('firms'), materialized='view') }}

select
    definitions.label,
    months.row_id,
    months.timestamp,
    months.symbol,
    months.bar,
    1 as window_length,
    months.bar as period,
    1 as n_periods,
    months.label_end,
    months.label_end as scheduled_end,
    case when months.outcome is not null then 'scheduled' end as exit_reason,
    case
        when months.outcome is null then null
        when definitions.label = 'fwd_ret_1m' then months.outcome
        when definitions.label = 'fwd_ret_1m_win'
            then least(greatest(months.outcome, bounds.lower_bound), bounds.upper_bound)
        when definitions.label = 'fwd_class_1m' then (months.outcome > bounds.median)::integer
    end as value,
    case when months.outcome is null then 'no_return' end as missing_cause,
    months.momentum as baseline_signal
from {{ ref('firm_months') }} as months
left join {{ ref('month_bounds') }} as bounds on months.bar = bounds.bar
cross join {{ source('input', 'label_definitions') }} as definitions
where definitions.study = 'firms'

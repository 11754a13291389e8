{{ config(enabled=has_study('firms'), meta={'split_by': 'firm_periods.symbol'}) }}

select
    periods.symbol,
    periods.bar,
    periods.reversal,
    following.ret as outcome,
    last_day(periods.decision_date + 1) as label_end
from {{ ref('firm_periods') }} as periods
left join {{ ref('firm_periods') }} as following
    on periods.symbol = following.symbol and periods.decision_bar + 1 = following.ret_bar

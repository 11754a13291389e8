{{ config(enabled=has_study('firms')) }}

with lasts as (
    select
        symbol,
        max(bar) as bar
    from {{ ref('firm_periods') }}
    group by symbol
),

-- Only a monthly panel's timing is checked, so of a daily one the last rows are enough.
periods as not materialized (
    select
        periods.*,
        lasts.bar - periods.bar as bars_from_end
    from {{ ref('firm_periods') }} as periods
    inner join lasts on periods.symbol = lasts.symbol
    where not {{ is_daily() }} or bars_from_end <= 12
)

select
    periods.symbol,
    periods.bar,
    periods.bars_from_end,
    periods.reversal,
    following.ret as outcome,
    last_day(periods.decision_date + 1) as label_end
from periods
left join periods as following
    on periods.symbol = following.symbol and periods.decision_bar + 1 = following.ret_bar

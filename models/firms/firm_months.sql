{{ config(enabled=has_study('firms')) }}

with panel as (
    select
        symbol,
        timestamp,
        (12 * year(timestamp) + month(timestamp))::integer as bar,
        ret,
        __ret_as_given as ret_as_given,
        {{ observed('st_rev') }} as reversal,
        {{ observed('r12_2') }} as momentum
    from {{ ref('stg_firms') }}
)

select
    row_number() over ()::integer as row_id,
    panel.symbol,
    panel.timestamp,
    panel.bar,
    last_day(panel.timestamp + to_months(if(setting('return_timing') = 'paired', -1, 0)))
        as decision_date,
    last_day(decision_date + 1) as label_end,
    if(setting('return_timing') = 'same_month', following.ret, panel.ret) as outcome,
    panel.ret_as_given,
    panel.reversal,
    panel.momentum
from panel
left join panel as following
    on
        setting('return_timing') = 'same_month'
        and panel.symbol = following.symbol
        and panel.bar + 1 = following.bar

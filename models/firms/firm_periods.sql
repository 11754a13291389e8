{{ config(enabled=has_study('firms')) }}

with panel as not materialized (
    select
        firms.symbol,
        firms.timestamp,
        if(
            {{ is_daily() }}, sessions.bar, 12 * year(firms.timestamp) + month(firms.timestamp)
        )::integer
            as period,
        firms.ret,
        firms.__ret_as_given as ret_as_given,
        firms.__is_delisting_assumed as is_delisting_assumed,
        {{ positive('coalesce(firms.adjusted_close, abs(firms.__close) * firms.__adj_factor)') }}
            as adjusted_close,
        {{ positive('firms.__size') }} as size,
        {{ code('firms.__group') }} as peer_group,
        not has_column('firms.in_universe') or coalesce(firms.in_universe, false) as is_in_universe,
        {{ observed('firms.st_rev') }} as reversal,
        {{ observed('firms.r12_2') }} as momentum
    from {{ ref('stg_firms') }} as firms
    left join {{ ref('sessions') }} as sessions
        on {{ is_daily() }} and firms.timestamp = sessions.timestamp
    where not {{ is_daily() }} or sessions.bar is not null
),

-- In a panel of month ends, a last month that stops short of its end was downloaded unfinished.
month_ends as (
    select
        period,
        last_day(max(timestamp)) - max(timestamp) as days_short
    from panel
    where not {{ is_daily() }} and setting('return_timing') <> 'forward'
    group by period
),

unfinished as (
    select max(period) as period
    from month_ends
    having arg_max(days_short, period) > 3 and median(days_short) <= 3
)

select
    row_number() over ()::integer as row_id,
    panel.* exclude (period, ret, adjusted_close),
    panel.period as bar,
    case
        when {{ is_daily() }} then panel.timestamp
        else last_day(panel.timestamp + to_months(if(setting('return_timing') = 'paired', -1, 0)))
    end as decision_date,
    panel.period - if(setting('return_timing') = 'paired', 1, 0) as decision_bar,
    -- From prices, a return is never taken across a gap.
    case
        when panel.period = (select unfinished.period from unfinished) then null
        when has_column('firms.ret') then panel.ret
        -- Beside prices, panel.ret can only be a delisting return.
        else coalesce(
            panel.adjusted_close / previous.adjusted_close * (1 + coalesce(panel.ret, 0)) - 1,
            panel.ret
        )
    end as ret,
    panel.period + if(setting('return_timing') = 'forward', 1, 0) as ret_bar
from panel
left join panel as previous
    on
        not has_column('firms.ret')
        and panel.symbol = previous.symbol and panel.period - 1 = previous.period

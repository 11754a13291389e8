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
        firms.__group as peer_group,
        not has_column('firms.in_universe') or coalesce(firms.in_universe, false) as is_in_universe,
        {{ observed('firms.st_rev') }} as reversal,
        {{ observed('firms.r12_2') }} as momentum
    from {{ ref('stg_firms') }} as firms
    left join {{ ref('sessions') }} as sessions
        on {{ is_daily() }} and firms.timestamp = sessions.timestamp
    where not {{ is_daily() }} or sessions.bar is not null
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
    if(has_column('firms.ret'), panel.ret, panel.adjusted_close / previous.adjusted_close - 1)
        as ret,
    panel.period + if(setting('return_timing') = 'forward', 1, 0) as ret_bar
from panel
left join panel as previous
    on
        not has_column('firms.ret')
        and panel.symbol = previous.symbol and panel.period - 1 = previous.period

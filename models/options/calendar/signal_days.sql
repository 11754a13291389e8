with sessions as (
    select
        bar,
        session,
        true as daily,
        yearweek(session) < yearweek(lead(session) over (order by bar)) as weekly,
        lag(next_month_end_bar) over (order by bar) = bar as month_end,
        lag(is_monthly_expiration) over (order by bar) as after_expiry
    from {{ ref('calendar_days') }}
    where is_session
)

select
    form,
    bar,
    session as timestamp,
    coalesce(is_formed, false) as is_signal,
    count(*) filter (is_formed) over (partition by form order by bar)::integer as period
from sessions
unpivot include nulls (is_formed for form in (daily, weekly, month_end, after_expiry))

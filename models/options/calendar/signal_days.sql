-- Where an exchange rests on Friday and Saturday, a week begins on Sunday.
with weeks as (
    select
        *,
        isodow(session) = 7 and session - lag(session) over (order by bar) > 2 as opens_a_week,
        yearweek(session + if(opens_a_week, 1, 0)) as week
    from {{ ref('calendar_days') }}
    where is_session
),

sessions as (
    select
        bar,
        session,
        true as daily,
        week < lead(week) over (order by bar) as weekly,
        lag(next_month_end_bar) over (order by bar) = bar as month_end,
        lag(is_monthly_expiration) over (order by bar) as after_expiry
    from weeks
)

select
    form,
    bar,
    session as timestamp,
    coalesce(is_formed, false) as is_signal,
    count(*) filter (is_formed) over (partition by form order by bar)::integer as period
from sessions
unpivot include nulls (is_formed for form in (daily, weekly, month_end, after_expiry))

with sessions as (
    select
        timestamp,
        row_number() over (order by timestamp)::integer as bar,
        last_day(timestamp) < last_day(lead(timestamp) over (order by timestamp)) as is_month_end
    from {{ source('input', 'sessions') }}
),

days as (
    select unnest(generate_series(min(timestamp), max(timestamp), interval 1 day))::date as day
    from sessions
)

select
    days.day,
    sessions.timestamp as session,
    sessions.bar,
    days.day = sessions.timestamp as is_session,
    -- The third Friday, or the last session before it.
    bool_or(isodow(days.day) = 5 and day(days.day) between 15 and 21)
        over (partition by sessions.bar) as is_monthly_expiration,
    min(sessions.bar) filter (sessions.is_month_end and is_session) over (
        order by days.day rows between 1 following and unbounded following
    ) as next_month_end_bar
from days
asof inner join sessions on days.day >= sessions.timestamp

{{ config(enabled=has_study('options')) }}

with sessions as (
    select
        timestamp,
        row_number() over (order by timestamp)::integer as bar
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
        over (partition by sessions.bar) as is_monthly_expiration
from days
asof inner join sessions on days.day >= sessions.timestamp

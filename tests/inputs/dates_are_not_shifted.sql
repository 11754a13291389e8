{{ config(tags='options') }}

-- A day's shift empties Monday or Friday, and fills Saturday or Sunday.
with days as (
    select
        input,
        timestamp,
        sum(n_rows) as n_rows
    from {{ ref('input_days') }}
    group by input, timestamp
),

spans as (
    select
        input,
        min(timestamp) as first_day,
        max(timestamp) as last_day,
        sum(n_rows) as n_rows
    from days
    group by input
),

weekdays as (
    select
        spans.input,
        dayname(calendar.day) as weekday,
        avg(calendar.is_session::integer) > 0.5 as is_open,
        coalesce(sum(days.n_rows), 0) / any_value(spans.n_rows) as share
    from {{ ref('calendar_days') }} as calendar
    inner join spans on calendar.day between spans.first_day and spans.last_day
    left join days on spans.input = days.input and calendar.day = days.timestamp
    group by all
    having is_open or count(*) filter (calendar.is_session) <= count(*) / 10
),

problems as (
    select
        format(
            '{0}: the dates in {1} look shifted: no row falls on a {2}, and {3:.0f}% fall on a '
            || '{4}, when {5} is closed. They may have been saved in another time zone. Correct '
            || 'them in {0}_sql, or check calendar.',
            input, if(input = 'chain', setting('chain'), setting('bars')),
            min(weekday) filter (is_open and share = 0), 100 * max(share) filter (not is_open),
            arg_max(weekday, share) filter (not is_open), setting('calendar')
        ) as message
    from weekdays
    group by input
    having bool_or(is_open and share = 0) and bool_or(not is_open and share >= 0.1)
)

{{ refuse('problems') }}

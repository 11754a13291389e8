-- A day's shift empties Monday or Friday, and fills Saturday or Sunday.
with signals as (
    select
        'signals' as input,
        timestamp,
        count(*) as n_rows
    from {{ source('input', 'signals') }} as signals
    semi join {{ ref('calendar_days') }} as calendar on signals.timestamp = calendar.day
    where not has_column('signals.__is_known_at')
    group by timestamp
),

days as (
    -- A weekly or monthly signal may well be dated on a Sunday, so only a daily one is judged.
    select * from signals
    qualify count(*) over () > greatest(10, (max(timestamp) over () - min(timestamp) over ()) / 2)
    {% if has_study('options') %}
        union all
        select
            input,
            timestamp,
            sum(n_rows) as n_rows
        from {{ ref('input_days') }}
        group by input, timestamp
    {% endif %}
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
            || 'them{6}, or check calendar.',
            input,
            case input
                when 'chain' then setting('chain')
                when 'bars' then setting('bars')
                else setting('signals')
            end,
            min(weekday) filter (is_open and share = 0), 100 * max(share) filter (not is_open),
            arg_max(weekday, share) filter (not is_open), setting('calendar'),
            if(input = 'signals', '', ' in ' || input || '_sql')
        ) as message
    from weekdays
    group by input
    having bool_or(is_open and share = 0) and bool_or(not is_open and share >= 0.1)
)

{{ refuse('problems') }}

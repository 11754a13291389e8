{{ config(enabled=has_study('options'), materialized='ephemeral') }}

-- Only a strike with fewer quotes than sessions can have gone, so only those are followed by day.
with incomplete as (
    select
        held.*,
        counts.first_day
    from (
        select
            strike_id,
            count(*) as n_quotes,
            min(timestamp) as first_day
        from {{ ref('held_quotes') }}
        group by strike_id
    ) as counts
    inner join {{ ref('held_strikes') }} as held on counts.strike_id = held.strike_id
    inner join {{ ref('calendar_days') }} as firsts on counts.first_day = firsts.day
    inner join {{ ref('calendar_days') }} as lasts on held.watched_until = lasts.day
    where counts.n_quotes <> 2 * (lasts.bar - firsts.bar + 1)
),

seen as materialized (
    select distinct
        quotes.strike_id,
        sessions.bar
    from {{ ref('held_quotes') }} as quotes
    semi join incomplete on quotes.strike_id = incomplete.strike_id
    inner join {{ ref('sessions') }} as sessions on quotes.timestamp = sessions.timestamp
),

expected as (
    select
        incomplete.*,
        seen.bar
    from seen
    inner join incomplete on seen.strike_id = incomplete.strike_id
)

select
    days.symbol,
    days.bar,
    days.previous_bar,
    expected.root,
    expected.expiration
from {{ ref('chain_days') }} as days
inner join expected
    on
        days.symbol = expected.symbol and days.previous_bar = expected.bar
        and days.timestamp <= expected.watched_until
anti join seen on expected.strike_id = seen.strike_id and days.bar = seen.bar

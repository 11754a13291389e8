{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with counts as (
    select
        strike_id,
        count(case when is_held then 1 end) as n_quotes,
        max(timestamp) as last_seen
    from {{ ref('held_quotes') }}
    group by strike_id
),

-- Only a strike with fewer quotes than sessions can have gone, so only those are followed by day.
incomplete as (
    select
        held.*,
        counts.last_seen
    from counts
    inner join {{ ref('held_strikes') }} as held on counts.strike_id = held.strike_id
    inner join {{ ref('sessions') }} as firsts on held.first_session = firsts.timestamp
    inner join {{ ref('sessions') }} as lasts on held.last_session = lasts.timestamp
    where
        counts.last_seen < held.watched_until
        and held.watched_until <= (select max(timestamp) from {{ ref('input_days') }})
        or counts.n_quotes
        <> (held.holds_call::integer + held.holds_put::integer) * (lasts.bar - firsts.bar + 1)
),

-- A strike that is missing at the end may have gone on any session on which it was not read.
days as (
    select
        incomplete.*,
        days.bar,
        days.timestamp,
        days.timestamp > incomplete.last_session
        and days.timestamp < incomplete.last_watch_from as is_unread
    from {{ ref('chain_days') }} as days
    inner join incomplete
        on
            days.symbol = incomplete.symbol
            and days.timestamp between incomplete.first_session and incomplete.watched_until
    where days.bar is not null
),

seen as (
    select
        quotes.strike_id,
        quotes.timestamp,
        count(*) as n_quotes
    from {{ ref('held_quotes') }} as quotes
    inner join incomplete on quotes.strike_id = incomplete.strike_id
    group by quotes.strike_id, quotes.timestamp
),

presence as (
    select
        days.*,
        seen.strike_id is not null as is_seen,
        is_seen or days.is_unread and days.last_seen >= days.last_session as may_be_listed
    from days
    left join seen on days.strike_id = seen.strike_id and days.timestamp = seen.timestamp
)

select
    symbol,
    bar,
    lag(bar) over history as previous_bar,
    root,
    expiration,
    strike
from presence
window history as (partition by strike_id order by bar)
qualify
    lag(may_be_listed) over history and not is_seen and not (is_unread and timestamp < last_seen)

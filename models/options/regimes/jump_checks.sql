{{ config(enabled=has_study('options')) }}

with jumps as (
    select
        events.symbol,
        events.timestamp,
        previous.timestamp as previous_session,
        events.close,
        events.close / events.close_ratio as previous_close
    from {{ ref('price_events') }} as events
    inner join {{ ref('sessions') }} as previous on events.previous_bar = previous.bar
    where events.event = 'jump'
),

days as (
    select
        *,
        unnest([previous_session, timestamp]) as day
    from jumps
),

-- The third scan of the chain, which the join prunes to the days around each jump.
legs as (
    select
        days.symbol,
        days.timestamp,
        chain.root,
        coalesce(expiry.session, chain.stated_expiration) as expiration,
        chain.strike,
        chain.is_call,
        chain.timestamp = days.timestamp as is_today,
        {{ quoted_mid(
            'chain.bid', 'chain.ask', 'chain.is_call', 'chain.strike',
            'coalesce(chain.spot, days.close)'
        ) }} as mid
    from {{ ref('stg_chain') }} as chain
    inner join days on chain.symbol = days.symbol and chain.timestamp = days.day
    left join {{ ref('calendar_days') }} as expiry on chain.stated_expiration = expiry.day
),

contracts as (
    select
        symbol,
        timestamp,
        bool_or(not is_today) as was_listed,
        bool_or(is_today) as is_listed,
        bool_or(bool_or(is_today)) over (partition by symbol, timestamp, root, expiration)
            as is_expiration_listed,
        strike + max(mid) filter (is_today and is_call) - max(mid) filter (is_today and not is_call)
            as forward,
        max(mid) filter (is_today and is_call) <> min(mid) filter (is_today and is_call)
        or max(mid) filter (is_today and not is_call) <> min(mid) filter (is_today and not is_call)
            as has_duplicates
    from legs
    where expiration > timestamp
    group by symbol, timestamp, root, expiration, strike
),

evidence as (
    select
        symbol,
        timestamp,
        avg(is_listed::integer) as share_still_listed,
        median(forward) as parity_price,
        bool_or(has_duplicates) as has_duplicates
    from contracts
    where was_listed and is_expiration_listed
    group by symbol, timestamp
)

select
    jumps.symbol,
    jumps.timestamp,
    jumps.previous_close,
    jumps.close,
    evidence.share_still_listed,
    evidence.parity_price,
    coalesce(evidence.has_duplicates, false) as has_duplicates,
    coalesce(
        evidence.share_still_listed >= setting('min_still_listed')
        and abs(ln({{ positive('evidence.parity_price') }} / jumps.close))
        < abs(ln({{ positive('evidence.parity_price') }} / jumps.previous_close)),
        false
    ) as is_market_move
from jumps
left join evidence on jumps.symbol = evidence.symbol and jumps.timestamp = evidence.timestamp

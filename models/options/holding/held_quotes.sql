{{ config(enabled=has_study('options'), materialized='incremental_scan') }}

-- The second scan of the chain. Both rights of a held strike are kept: parity needs the two.
with held as (
    select
        strikes.*,
        expiry.day as stated_expiration
    from {{ ref('held_strikes') }} as strikes
    inner join {{ ref('calendar_days') }} as expiry on strikes.expiration = expiry.session
)

select
    held.strike_id,
    chain.timestamp,
    chain.is_call,
    if(chain.is_call, held.holds_call, held.holds_put)
    and chain.timestamp between held.first_session and held.last_session as is_held,
    held.strike,
    chain.bid,
    chain.ask,
    chain.delta,
    chain.spot
from {{ ref('stg_legs') }} as chain
inner join held
    on
        chain.symbol = held.symbol
        and chain.stated_expiration = held.stated_expiration
        and {{ strike_key('chain.strike') }} = held.strike
        and chain.root = held.root
        and chain.timestamp between held.watched_from and held.watched_until
where
    chain.days_to_stated_expiration <= setting('reach_max_dte') + 2 * setting('longest_closure')
    and (chain.timestamp <= held.last_session or chain.timestamp >= held.last_watch_from)

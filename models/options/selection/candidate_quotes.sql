{{ config(enabled=has_study('options'), materialized='incremental_scan') }}

-- The first scan of the chain's quotes. It keeps those that some leg could take.
select
    {{ listing_id('chain.symbol', 'chain.timestamp', 'chain.root', 'expiry.session') }}
        as listing_id,
    chain.timestamp,
    {{ strike_key('chain.strike') }} as strike,
    chain.is_call,
    chain.bid,
    chain.ask,
    {{ signed_delta('chain.delta', 'chain.is_call') }} as delta,
    {{ positive('chain.implied_vol') }} as implied_vol,
    if(setting('reaches_spot'), {{ positive('chain.spot') }}, null) as spot,
    if(setting('reaches_volume'), {{ positive('chain.volume') }}, null) as volume,
    if(setting('reaches_volume'), {{ positive('chain.open_interest') }}, null) as open_interest
from {{ ref('stg_legs') }} as chain
inner join {{ ref('calendar_days') }} as expiry on chain.stated_expiration = expiry.day
where
    chain.days_to_stated_expiration
    between setting('reach_min_dte') and setting('reach_max_dte') + setting('longest_closure')
    and expiry.session - chain.timestamp <= setting('reach_max_dte')
    -- As one expression, or DuckDB would test each price before the days drop most rows.
    and if(
        (
            abs(chain.delta) between setting('reach_min_delta') and setting('reach_max_delta')
            or chain.delta is null or chain.delta = 0 or abs(chain.delta) > 1.05
        )
        and chain.ask between chain.bid and 1e6
        and {{ is_liquid('chain', "setting('reach_min_bid')", "setting('reach_max_spread')") }}
        and coalesce(chain.iv_convergence = 'CONVERGED', true),
        true, false
    )

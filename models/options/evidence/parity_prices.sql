{{ config(enabled=has_study('options')) }}

with nearest as (
    select *
    from {{ ref('evidence') }}
    where
        -- On its last day, one leg of every strike is worthless.
        (call_bid > 0 and put_bid > 0 and expiration > timestamp or expiration = timestamp)
        and parity_price > 0
        -- A lone absurd ask is the quote's fault. Under a wrong S, most asks can look absurd.
        and call_ask + put_ask - call_bid - put_bid < greatest(spot, strike)
    qualify row_number() over (
        partition by symbol, bar, root, expiration order by abs(call_mid - put_mid), strike
    ) <= 5
)

select
    symbol,
    timestamp,
    bar,
    root,
    expiration,
    count(*) as n_strikes,
    median(parity_price) as parity_price,
    median(call_ask - call_mid + put_ask - put_mid) as half_spreads,
    median(spot) as spot
from nearest
group by all

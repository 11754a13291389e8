{{ config(enabled=has_study('options')) }}

-- Where there is no bar, the price is the chain's median S. On most days it has only one.
with barless as (
    select days.*
    from {{ ref('chain_days') }} as days
    anti join {{ ref('stg_bars') }} as bars
        on days.symbol = bars.symbol and days.timestamp = bars.timestamp and bars.close > 0
    where days.lowest_spot > 0 and (setting('bars') is null or setting('method') = 'corrected')
),

-- A contract has one vote, and none if its copies disagree.
votes as (
    select
        chain.symbol,
        chain.timestamp,
        min(chain.spot) as spot
    from {{ ref('stg_chain') }} as chain
    inner join barless on chain.symbol = barless.symbol and chain.timestamp = barless.timestamp
    where barless.lowest_spot < barless.highest_spot
    group by
        chain.symbol, chain.timestamp, chain.root, chain.stated_expiration, chain.strike,
        chain.is_call
    having min(chain.spot) = max(chain.spot)
),

spots as (
    select
        symbol,
        timestamp,
        lowest_spot as spot
    from barless
    where lowest_spot = highest_spot
    union all
    select
        symbol,
        timestamp,
        median(spot) as spot
    from votes
    group by symbol, timestamp
),

prices as (
    select
        * exclude (spot) replace (if(setting('bars') is null, spots.spot, bars.close) as close),
        coalesce(bars.close, spots.spot) as price,
        bars.close is not null as is_bar
    from {{ ref('stg_bars') }} as bars
    full join spots using (symbol, timestamp)
)

select
    prices.*,
    sessions.bar,
    lag(prices.price ignore nulls) over history as previous_price,
    lag(case when prices.price is not null then sessions.bar end ignore nulls) over history
        as previous_bar
from prices
anti join {{ ref('dropped_symbols') }} as dropped
    on prices.symbol = dropped.symbol and dropped.input = 'chain'
inner join {{ ref('sessions') }} as sessions on prices.timestamp = sessions.timestamp
window history as (partition by prices.symbol order by sessions.bar)

{{ config(enabled=has_study('options')) }}

-- Without bars, the close is the median underlying price. On most days there is only one.
with chain_prices as (
    select
        symbol,
        timestamp,
        lowest_spot as lowest,
        highest_spot as highest
    from {{ ref('chain_days') }}
    where setting('bars') is null
),

varied_quotes as (
    select distinct
        chain.symbol,
        chain.timestamp,
        chain.spot,
        hash(chain.root, chain.stated_expiration, chain.strike, chain.is_call) as contract
    from {{ ref('stg_chain') }} as chain
    inner join chain_prices
        on chain.symbol = chain_prices.symbol and chain.timestamp = chain_prices.timestamp
    where chain_prices.lowest < chain_prices.highest
),

bars as (
    select * from {{ ref('stg_bars') }}
    union all by name
    select
        symbol,
        timestamp,
        lowest as close
    from chain_prices
    where lowest = highest
    union all by name
    select
        symbol,
        timestamp,
        median(spot) as close
    from varied_quotes
    group by symbol, timestamp
)

select
    bars.symbol,
    bars.timestamp,
    sessions.bar,
    bars.close,
    bars.settlement_price,
    bars.dividend,
    bars.sec_id,
    bars.adjustment_factor,
    bars.adj_factor,
    bars.adjustment_reason,
    lag(bars.close ignore nulls) over history as previous_close,
    bars.close / previous_close as close_ratio,
    lag(bars.adj_factor ignore nulls) over history / bars.adj_factor as adj_factor_ratio,
    coalesce(bars.sec_id <> lag(bars.sec_id ignore nulls) over history, false) as is_new_security,
    lag(case when bars.close is not null then sessions.bar end ignore nulls) over history
        as previous_bar
from bars
anti join {{ ref('dropped_symbols') }} as dropped
    on bars.symbol = dropped.symbol and dropped.input = 'chain'
inner join {{ ref('sessions') }} as sessions on bars.timestamp = sessions.timestamp
window history as (partition by bars.symbol order by sessions.bar)

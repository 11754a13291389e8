{{ config(enabled=has_study('options')) }}

-- With no close to set against the last, a split shows only in the held strikes' parity price.
with levels as (
    select
        days.symbol,
        days.timestamp,
        days.bar,
        coalesce(prices.price, {{ positive('days.parity_price') }}) as price,
        prices.price / prices.previous_price is null as is_unchecked,
        coalesce(len(days.doubted_strikes) > 0, false) as is_doubted
    from {{ ref('held_days') }} as days
    anti join {{ ref('futures_symbols') }} as futures on days.symbol = futures.symbol
    left join {{ ref('given_prices') }} as prices
        on days.symbol = prices.symbol and days.bar = prices.bar
    where setting('method') = 'corrected'
)

select
    symbol,
    timestamp,
    bar,
    lag(bar) over history as previous_bar,
    price,
    lag(price) over history as previous_price,
    is_doubted or lag(is_doubted) over history as may_be_a_bad_quote
from levels
where price is not null
window history as (partition by symbol order by bar)
qualify
    is_unchecked and bar - previous_bar <= 5
    and {{ is_outside('price / previous_price', "setting('blind_jump_band')") }}

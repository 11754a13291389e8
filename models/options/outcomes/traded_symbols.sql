{{ config(enabled=has_study('options')) }}

with histories as (
    select
        symbol,
        min(bar) as first_bar,
        max(bar) as last_bar
    from {{ ref('given_prices') }}
    where close is not null
    group by symbol
)

select
    trades.symbol,
    count(*) filter (
        trades.signal_bar <= histories.last_bar and trades.expiry_bar >= histories.first_bar
    ) = 0 as lacks_closes,
    count(*) filter (trades.strike / trades.signal_spot not between 0.05 and 20) > count(*) / 2
        as is_off_scale
from {{ ref('trades') }} as trades
left join histories on trades.symbol = histories.symbol
group by trades.symbol

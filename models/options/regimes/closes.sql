{{ config(enabled=has_study('options')) }}

-- A bar's close is never repaired. A session that is frozen is absent, unless its bar has moved.
with prices as (
    select
        prices.* exclude (previous_price, previous_bar) replace (
            if(prices.is_bar, prices.price, coalesce(checks.implied_price, prices.price)) as price,
            case
                when prices.is_bar or prices.close is null then prices.close
                else coalesce(checks.implied_price, prices.close)
            end as close
        )
    from {{ ref('given_prices') }} as prices
    anti join {{ ref('frozen_sessions') }} as frozen
        on
            prices.symbol = frozen.symbol and prices.bar = frozen.bar
            and (not prices.is_bar or prices.price = prices.previous_price)
    left join {{ ref('price_checks') }} as checks
        on prices.symbol = checks.symbol and prices.bar = checks.bar and checks.is_replaced
)

select
    *,
    lag(price ignore nulls) over history as previous_price,
    price / previous_price as close_ratio,
    lag(adj_factor ignore nulls) over history / adj_factor as adj_factor_ratio,
    lag(case when adj_factor is not null then bar end ignore nulls) over history
        as previous_factor_bar,
    coalesce(sec_id <> lag(sec_id ignore nulls) over history, false) as is_new_security,
    lag(case when price is not null then bar end ignore nulls) over history as previous_bar,
    lag(close ignore nulls) over history as previous_close
from prices
window history as (partition by symbol order by bar)

{{ config(enabled=has_study('options')) }}

with expirations as (
    select
        *,
        parity_price / spot as ratio,
        median(ratio) over (
            partition by symbol, root, expiration
            order by bar range between 5 preceding and 1 preceding
        ) as own_usual_ratio
    from {{ ref('parity_prices') }}
    anti join {{ ref('frozen_sessions') }} using (symbol, bar)
    -- A median of one or two strikes could be one bad quote.
    where n_strikes >= 3 and spot is not null and setting('method') = 'corrected'
),

beside_later as (
    select
        *,
        first(ratio) over nearest as later_ratio,
        first(own_usual_ratio) over nearest as later_usual_ratio
    from expirations
    window nearest as (partition by symbol, bar order by expiration = timestamp, expiration, root)
),

-- The implied price is that of the nearest later expiration, or else of today's. Today's has no
-- carry, so it also decides where the later one disagrees with it, with S and with its own past.
implied as (
    select *
    from beside_later
    qualify row_number() over (
        partition by symbol, bar
        order by
            expiration = timestamp and half_spreads < 0.01 * spot
            and least(
                abs(later_ratio - 1), abs(later_ratio - ratio), abs(later_ratio - later_usual_ratio)
            ) > 0.01 desc,
            expiration = timestamp asc, expiration asc, root asc
    ) = 1
),

-- Each expiration has its own carry and dividends, so its own history is the one to go by.
compared as (
    select
        *,
        coalesce(own_usual_ratio, median(ratio) over earlier) as usual_ratio,
        last(ratio) over earlier as previous_ratio
    from implied
    window earlier as (partition by symbol order by bar range between 5 preceding and 1 preceding)
),

doubted as (
    select
        symbol,
        unnest([bar, previous_bar]) as bar
    from {{ ref('doubts') }}
    where kind in ('stock_price', 'jump')
),

judged as (
    select
        compared.*,
        0.02 + compared.half_spreads / compared.spot as allowance,
        abs(compared.ratio - 1) > allowance as is_apart,
        -- An S that has long been stale looks usual, but a close can still take the quotes' side.
        abs(compared.ratio - coalesce(compared.usual_ratio, 1)) > allowance
        or is_apart and {{ is_at_close('compared.parity_price', 'prices.close') }} as is_odd,
        compared.ratio not between 0.85 and 1.15 as is_far,
        {{ is_at_close('compared.spot', 'prices.close') }} as is_at_close
    from compared
    semi join doubted on compared.symbol = doubted.symbol and compared.bar = doubted.bar
    left join {{ ref('given_prices') }} as prices
        on compared.symbol = prices.symbol and compared.bar = prices.bar and prices.is_bar
)

select
    symbol,
    timestamp,
    bar,
    spot,
    parity_price as implied_price,
    -- A price that merely comes back to its quotes is left as it is.
    is_odd and not judged.is_far and not is_at_close and abs(ratio - 1) > 0.01 as is_replaced,
    judged.is_far and is_apart as is_far,
    coalesce(is_odd and judged.is_far and previous_ratio between 0.85 and 1.15, false) as is_break
from judged

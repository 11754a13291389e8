{{ config(enabled=has_study('options')) }}

with repeated_prices as (
    select
        days.symbol,
        days.bar,
        before.bar as previous_bar
    from {{ ref('held_days') }} as days
    inner join {{ ref('held_days') }} as before
        on days.symbol = before.symbol and days.bar - 1 = before.bar
    where days.spot = before.spot or list_has_any(days.parities, before.parities)
),

-- Of the held quotes on both days, is each the same on the second?
repeats as (
    select
        days.symbol,
        days.bar,
        days.previous_bar,
        min(quotes.timestamp) < max(quotes.timestamp) as is_on_both,
        min(hash(quotes.bid, quotes.ask)) = max(hash(quotes.bid, quotes.ask)) as is_same
    from {{ ref('held_quotes') }} as quotes
    inner join (
        select
            repeated_prices.*,
            held.strike_id,
            sessions.timestamp
        from repeated_prices
        cross join unnest([repeated_prices.bar, repeated_prices.previous_bar]) as days (bar)
        inner join {{ ref('sessions') }} as sessions on days.bar = sessions.bar
        inner join {{ ref('held_strikes') }} as held
            on
                repeated_prices.symbol = held.symbol
                and sessions.timestamp between held.watched_from and held.watched_until
    ) as days on quotes.strike_id = days.strike_id and quotes.timestamp = days.timestamp
    group by days.symbol, days.bar, days.previous_bar, quotes.strike_id, quotes.is_call
),

doubts as (
    select
        symbol,
        bar,
        'quote' as kind
    from {{ ref('held_days') }}
    where len(doubted_strikes) > 0 or symbol in (select symbol from {{ ref('futures_symbols') }})

    -- An S that is the bar's close is never replaced, so only a wide gap matters there.
    union all by name
    select
        days.symbol,
        days.bar,
        'stock_price' as kind
    from {{ ref('held_days') }} as days
    left join {{ ref('given_prices') }} as prices
        on days.symbol = prices.symbol and days.bar = prices.bar and prices.is_bar
    where days.parity_gap > if({{ is_at_close('days.spot', 'prices.close') }}, 0.05, 0.01)

    -- Without bars S settles the trade, so it is checked even where the held strike cannot tell.
    union all by name
    select distinct
        positions.symbol,
        positions.expiry_bar as bar,
        'stock_price' as kind
    from {{ ref('positions') }} as positions
    anti join {{ ref('held_days') }} as days
        on
            positions.symbol = days.symbol
            and positions.expiry_bar = days.bar
            and days.parity_gap < 1
    where setting('bars') is null

    union all by name
    select
        symbol,
        bar,
        previous_bar,
        'jump' as kind
    from {{ ref('given_prices') }}
    where {{ is_jump('price / previous_price') }}

    union all by name
    select
        symbol,
        bar,
        previous_bar,
        'jump' as kind
    from {{ ref('unpriced_jumps') }}

    union all by name
    select
        *,
        'vanished' as kind
    from {{ ref('vanished_contracts') }}

    union all by name
    select
        symbol,
        bar,
        previous_bar,
        'frozen' as kind
    from repeats
    where is_on_both
    group by all
    having bool_and(is_same)
)

select distinct * from doubts
where
    (setting('method') = 'corrected' or kind = 'jump')
    and (
        kind in ('quote', 'frozen')
        or symbol not in (select symbol from {{ ref('futures_symbols') }})
    )

{{ config(enabled=has_study('options')) }}

with days as (
    select
        symbol,
        bar,
        previous_bar
    from {{ ref('jumps') }}
    union
    select
        symbol,
        bar,
        previous_bar
    from {{ ref('doubts') }}
    where kind = 'vanished'
),

-- Some files keep only a window around the price, so a strike can go only from inside it.
ranges as (
    select
        symbol,
        bar,
        root,
        expiration,
        min(strike) as lowest,
        max(strike) as highest
    from {{ ref('evidence') }}
    semi join days using (symbol, bar)
    where expiration > timestamp
    group by all
)

select
    days.*,
    before.root,
    before.expiration,
    before.strike,
    before.strike between ranges.lowest and ranges.highest as is_in_range,
    today.strike is not null as is_still_listed,
    today.parity_price,
    before.has_duplicates or coalesce(today.has_duplicates, false) as has_duplicates
from {{ ref('evidence') }} as before
inner join days on before.symbol = days.symbol and before.bar = days.previous_bar
inner join ranges
    on
        days.symbol = ranges.symbol and days.bar = ranges.bar
        and before.root = ranges.root and before.expiration = ranges.expiration
left join {{ ref('evidence') }} as today
    on
        days.symbol = today.symbol and days.bar = today.bar and before.root = today.root
        and before.expiration = today.expiration and before.strike = today.strike

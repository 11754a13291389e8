{{ config(enabled=has_study('options')) }}

-- The last scan of the chain, which the join prunes to the days around each doubt. A price is set
-- against five sessions before it, and its repair can make a jump of the next.
with wanted as (
    select
        symbol,
        case
            when kind = 'vanished' then expiration
            when kind = 'quote' or kind = 'stock_price' and unnested.bar_wanted < bar - 1 then null
            else date '9999-01-01'
        end as last_expiration,
        unnested.bar_wanted
    from {{ ref('doubts') }}
    cross join unnest(
        case kind
            when 'quote' then [bar]
            when 'stock_price' then range(bar - 5, bar + 2)
            when 'jump' then range(bar - 5, bar + 2) || range(previous_bar - 5, previous_bar + 1)
            else [bar, previous_bar]
        end
    ) as unnested (bar_wanted)
),

days as (
    select
        wanted.symbol,
        sessions.timestamp,
        sessions.bar,
        prices.price,
        max(coalesce(wanted.last_expiration, sessions.timestamp + setting('reach_max_dte') + 70))
            as last_expiration
    from wanted
    inner join {{ ref('sessions') }} as sessions on wanted.bar_wanted = sessions.bar
    left join {{ ref('given_prices') }} as prices
        on wanted.symbol = prices.symbol and sessions.bar = prices.bar
    group by all
),

quotes as (
    select
        days.symbol,
        days.timestamp,
        days.bar,
        chain.root,
        coalesce(expiry.session, chain.stated_expiration) as expiration,
        chain.strike,
        chain.is_call,
        chain.bid,
        chain.ask,
        coalesce(chain.spot, days.price) as spot
    from {{ ref('stg_chain') }} as chain
    -- A join on one column lets the scan skip whole stretches. One on two columns does not.
    semi join days as names on chain.symbol = names.symbol
    semi join days as dates on chain.timestamp = dates.timestamp
    inner join days on chain.symbol = days.symbol and chain.timestamp = days.timestamp
    left join {{ ref('calendar_days') }} as expiry on chain.stated_expiration = expiry.day
    where coalesce(expiry.session, chain.stated_expiration) <= days.last_expiration
),

strikes as (
    select
        * exclude (is_call, bid, ask, spot),
        {% for side, is_own in [('call', 'is_call'), ('put', 'not is_call')] -%}
            max(case when {{ is_own }} then bid end) as {{ side }}_bid,
            max(case when {{ is_own }} then ask end) as {{ side }}_ask,
        {% endfor -%}
        max(spot) as spot,
        count(*) as n_quotes,
        count(*) > if(bool_or(is_call) = bool_and(is_call), 1, 2) as has_duplicates
    from quotes
    group by all
)

select
    *,
    {{ quoted_mid('call_bid', 'call_ask', 'true', 'strike', 'spot') }} as call_mid,
    {{ quoted_mid('put_bid', 'put_ask', 'false', 'strike', 'spot') }} as put_mid,
    strike + call_mid - put_mid as parity_price
from strikes

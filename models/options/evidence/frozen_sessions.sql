{{ config(enabled=has_study('options')) }}

select
    today.symbol,
    today.timestamp,
    today.bar,
    sum(today.n_quotes)::bigint as n_quotes
from {{ ref('evidence') }} as today
inner join {{ ref('doubts') }} as doubts
    on today.symbol = doubts.symbol and today.bar = doubts.bar and doubts.kind = 'frozen'
left join {{ ref('evidence') }} as before
    on
        today.symbol = before.symbol and doubts.previous_bar = before.bar
        and today.root = before.root and today.expiration = before.expiration
        and today.strike = before.strike
group by all
having sum(today.n_quotes) >= 10 and bool_and(
    (today.call_bid, today.call_ask, today.put_bid, today.put_ask)
    is not distinct from (before.call_bid, before.call_ask, before.put_bid, before.put_ask)
    -- Where the chain has no S, the close that stands in for it moves all the same.
    and (today.spot is not distinct from before.spot or not {{ chain_has_spot() }})
)

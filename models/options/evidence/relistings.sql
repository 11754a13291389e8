{{ config(enabled=has_study('options'), materialized='ephemeral') }}

-- A held contract is gone, its expiration is still listed, and so is under half of its neighbours.
with relisted as (
    select
        listed.symbol,
        listed.bar,
        coalesce(avg(listed.is_still_listed::integer) filter (listed.is_in_range), 0)
            as share_still_listed
    from {{ ref('listing_checks') }} as listed
    left join {{ ref('doubts') }} as doubts
        on
            listed.symbol = doubts.symbol and listed.bar = doubts.bar and doubts.kind = 'vanished'
            and listed.root = doubts.root and listed.expiration = doubts.expiration
            and listed.strike = doubts.strike and not listed.is_still_listed
    group by listed.symbol, listed.bar, listed.previous_bar
    having count(doubts.kind) > 0 and share_still_listed < 0.5
),

-- Or a contract keeps its id, and changes its strike.
restruck as (
    select
        chain.symbol,
        chain.date
    from {{ source('input', 'chain') }} as chain
    semi join {{ ref('changed_contracts') }} as changed
        on chain.contract_id = changed.contract_id and changed.is_restruck
    where setting('method') = 'corrected'
    qualify abs(chain.strike / lag(chain.strike) over (
        partition by chain.contract_id, chain.symbol, chain.expiration, chain.call_put
        order by chain.date
    ) - 1) > 1e-6
)

select
    symbol,
    bar,
    min(share_still_listed) as share_still_listed
from (
    select * from relisted
    union all by name
    select
        restruck.symbol,
        sessions.bar
    from restruck
    inner join {{ ref('sessions') }} as sessions on restruck.date = sessions.timestamp
)
group by symbol, bar

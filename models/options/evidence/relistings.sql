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
),

-- Or a held strike is in an adjusted series on that series' first day. A standard one may have
-- taken its place. Minis, of size 10 or with a root that ends in 7, adjust nothing.
new_strikes as (
    select
        symbol,
        root,
        expiration,
        {{ strike_key('strike') }} as strike,
        min(date) as first_date
    from {{ source('input', 'chain') }}
    where
        setting('method') = 'corrected' and {{ is_non_standard() }}
        and not coalesce(contract_size = 10 or ends_with(root, '7'), false)
    group by symbol, root, expiration, {{ strike_key('strike') }}
    qualify first_date = min(first_date) over (partition by symbol, root, expiration)
),

adjusted as (
    select
        strikes.symbol,
        strikes.first_date as date
    from new_strikes as strikes
    inner join {{ ref('calendar_days') }} as expiry on strikes.expiration = expiry.day
    semi join {{ ref('held_strikes') }} as held
        on
            strikes.symbol = held.symbol and expiry.session = held.expiration
            and strikes.strike = held.strike
            and strikes.first_date between held.first_session + 1 and held.watched_until
)

select
    symbol,
    bar,
    min(share_still_listed) as share_still_listed
from (
    select * from relisted
    union all by name
    select
        changes.symbol,
        sessions.bar
    from (
        select * from restruck
        union all
        select * from adjusted
    ) as changes
    inner join {{ ref('sessions') }} as sessions on changes.date = sessions.timestamp
)
group by symbol, bar

{{ config(tags='options') }}

-- The scans flag the days on which a quote that can reach a label came twice.
-- Only those days are read again, to see whether the copies agree.
with flagged as (
    select
        symbol,
        timestamp
    from {{ ref('jump_checks') }}
    where has_duplicates
    union
    select
        symbol,
        timestamp
    from {{ ref('held_days') }}
    where has_duplicates
),

conflicts as (
    select
        concat_ws(
            ' ', chain.symbol, nullif(chain.root, ''), expiry.session, chain.strike,
            if(chain.is_call, 'C', 'P'), 'on', chain.timestamp
        ) as contract
    from {{ ref('stg_chain') }} as chain
    inner join flagged on chain.symbol = flagged.symbol and chain.timestamp = flagged.timestamp
    inner join {{ ref('calendar_days') }} as expiry on chain.stated_expiration = expiry.day
    group by chain.symbol, chain.root, expiry.session, chain.strike, chain.is_call, chain.timestamp
    having
        min(hash(chain.bid, chain.ask, chain.delta, chain.implied_vol, chain.spot))
        <> max(hash(chain.bid, chain.ask, chain.delta, chain.implied_vol, chain.spot))
),

problems as (
    select
        format(
            'chain: {} has conflicting duplicate quotes for {:,} contract-days, such as {}. If it '
            || 'holds several snapshots a day, choose one with snapshot_time. If these are '
            || 'different contracts, map their root in chain_columns. Otherwise remove the '
            || 'wrong rows.',
            setting('chain'), count(*), {{ first_few('contract') }}
        ) as message
    from conflicts
    having count(*) > 0
)

{{ refuse('problems') }}

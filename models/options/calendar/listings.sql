{{ config(enabled=has_study('options')) }}

-- Only keys are read, so this pass over the chain is a quick one.
with stated as (
    select
        symbol,
        timestamp,
        root,
        stated_expiration,
        bool_or(is_am_settled) as is_am_settled,
        count(*) as n_rows
    from {{ ref('stg_legs') }}
    group by symbol, timestamp, root, stated_expiration
)

select
    stated.symbol,
    stated.timestamp,
    stated.root,
    coalesce(expiry.session, stated.stated_expiration) as expiration,
    stated.stated_expiration,
    stated.is_am_settled,
    stated.n_rows
from stated
left join {{ ref('calendar_days') }} as expiry on stated.stated_expiration = expiry.day

{{ config(enabled=has_study('options'), materialized='ephemeral') }}

-- An index's third-Friday expiration settles at the open, unless its root is known not to.
with listed as (
    select
        listings.symbol,
        listings.timestamp,
        listings.root,
        listings.expiration,
        expiry.bar as expiry_bar,
        expiry.is_monthly_expiration,
        coalesce(
            listings.is_am_settled,
            case coalesce(roots.settles_at_open, indices.settles_at_open)
                when 'always' then true
                when 'monthly' then expiry.is_monthly_expiration
            end,
            false
        ) as is_am_settled
    from {{ ref('listings') }} as listings
    anti join {{ ref('dropped_symbols') }} as dropped
        on listings.symbol = dropped.symbol and dropped.input = 'chain'
    inner join {{ ref('calendar_days') }} as expiry on listings.expiration = expiry.day
    left join {{ ref('index_roots') }} as roots on listings.root = roots.root
    left join {{ ref('index_roots') }} as indices
        on {{ bare_symbol('listings.symbol') }} = indices.root
    where
        listings.expiration - listings.timestamp
        between setting('reach_min_dte') and setting('reach_max_dte')
),

also_at_close as (
    select listed.*
    from listed
    semi join listed as at_open
        on
            listed.symbol = at_open.symbol and listed.timestamp = at_open.timestamp
            and listed.expiration = at_open.expiration and at_open.is_am_settled
    where not listed.is_am_settled and setting('method') = 'corrected'
)

select
    *,
    {{ listing_id('symbol', 'timestamp', 'root', 'expiration') }} as listing_id
from listed
anti join also_at_close
    on
        listed.symbol = also_at_close.symbol and listed.timestamp = also_at_close.timestamp
        and listed.expiration = also_at_close.expiration and listed.is_am_settled

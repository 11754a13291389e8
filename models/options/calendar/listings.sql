{{ config(enabled=has_study('options'), materialized='incremental_scan') }}

-- Only keys are read, so this pass over the chain is a quick one.
with stated as (
    select distinct
        symbol,
        timestamp,
        root,
        stated_expiration,
        is_am_settled
    from {{ ref('stg_legs') }}
    where
        days_to_stated_expiration
        between setting('reach_min_dte') and setting('reach_max_dte') + setting('longest_closure')
)

select
    stated.symbol,
    stated.timestamp,
    stated.root,
    expiry.session as expiration,
    bool_or(stated.is_am_settled) as is_am_settled
from stated
inner join {{ ref('calendar_days') }} as expiry on stated.stated_expiration = expiry.day
group by all

{{ config(enabled=has_study('options'), materialized='view') }}

with rates as (
    select
        timestamp,
        rate
    from {{ source('input', 'rates') }}
    where {{ observed('rate') }} is not null
)

select
    sessions.bar,
    sessions.timestamp,
    coalesce(rates.rate, setting('rate')::double) as rate
from {{ ref('sessions') }} as sessions
asof left join rates on sessions.timestamp >= rates.timestamp

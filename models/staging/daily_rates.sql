with rates as (
    select
        timestamp,
        rate
    from {{ source('input', 'rates') }}
    where {{ observed('rate') }} is not null
    union all
    select
        date '1900-01-01' as timestamp,
        setting('rate')::double as rate
    where setting('rate') is not null
)

select
    unnest(range(timestamp, next_date, interval 1 day))::date as timestamp,
    rate
from (
    select
        *,
        lead(timestamp, 1, date '2101-01-01') over (order by timestamp) as next_date
    from rates
)

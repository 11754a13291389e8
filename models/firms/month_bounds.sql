{{ config(enabled=has_study('firms')) }}

with months as (
    select
        bar,
        list_sort(list(outcome)) as sorted,
        count(*) as n,
        setting('winsor_quantile')::decimal(10, 9) as tail
    from {{ ref('firm_months') }}
    where outcome is not null
    group by bar
)

-- Lists count from 1. Decimal arithmetic keeps a half exactly a half, and round() takes it up.
select
    bar,
    sorted[1 + round(tail * (n - 1))::bigint] as lower_bound,
    (sorted[(n + 1) // 2] + sorted[n // 2 + 1]) / 2 as median,
    sorted[1 + round((1 - tail) * (n - 1))::bigint] as upper_bound
from months

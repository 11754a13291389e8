{{ config(enabled=has_study('firms'), meta={'split_by': 'firm_periods.symbol'}) }}

select
    symbol,
    lag(timestamp) over history as last_seen,
    timestamp as next_seen,
    bar - lag(bar) over history - 1 as n_months_skipped
from {{ ref('firm_periods') }}
window history as (partition by symbol order by bar)
qualify n_months_skipped > 0

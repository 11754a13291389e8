{{ config(enabled=has_study('firms'), meta={'split_by': 'firm_periods.symbol'}) }}

with broken as (
    select symbol
    from {{ ref('firm_periods') }}
    group by symbol
    having max(bar) - min(bar) >= count(*)
)

select
    symbol,
    lag(timestamp) over history as last_seen,
    timestamp as next_seen,
    bar - lag(bar) over history - 1 as n_months_skipped
from {{ ref('firm_periods') }}
semi join broken using (symbol)
window history as (partition by symbol order by bar)
qualify n_months_skipped > 0

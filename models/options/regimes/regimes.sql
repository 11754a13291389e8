{{ config(enabled=has_study('options')) }}

-- Most symbols are never restated, and need no sorting.
with days as not materialized (
    select
        symbol,
        timestamp,
        restatements.reason,
        closes.close
    from {{ ref('closes') }} as closes
    full join {{ ref('restatements') }} as restatements using (symbol, timestamp)
)

select
    *,
    count(reason) over (partition by symbol order by timestamp)::integer as regime_id
from days
semi join {{ ref('restatements') }} using (symbol)

union all

select
    *,
    0 as regime_id
from days
anti join {{ ref('restatements') }} using (symbol)

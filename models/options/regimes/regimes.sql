{{ config(enabled=has_study('options')) }}

select
    symbol,
    timestamp,
    count(restatements.reason) over (partition by symbol order by timestamp)::integer as regime_id,
    restatements.reason,
    closes.close
from {{ ref('closes') }} as closes
full join {{ ref('restatements') }} as restatements using (symbol, timestamp)

{{ config(enabled=has_study('options')) }}

select
    closes.symbol,
    closes.timestamp,
    count(restatements.reason) over (partition by closes.symbol order by closes.bar)::integer
        as regime_id,
    restatements.reason,
    closes.close
from {{ ref('closes') }} as closes
left join {{ ref('restatements') }} as restatements
    on closes.symbol = restatements.symbol and closes.bar = restatements.bar

{{ config(enabled=has_study('firms')) }}

with recent as (
    select * from {{ ref('next_returns') }}
    where bars_from_end <= 12
)

select
    recent.bars_from_end,
    count(following.outcome) / count(*) as share_labelled
from recent
left join recent as following on recent.symbol = following.symbol and recent.bar + 1 = following.bar
group by recent.bars_from_end

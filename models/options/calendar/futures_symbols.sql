{{ config(enabled=has_study('options')) }}

select days.symbol
from (select distinct symbol from {{ ref('chain_days') }}) as days
semi join {{ ref('index_roots') }} as roots
    on {{ bare_symbol('days.symbol') }} = roots.root and roots.is_on_future
where setting('method') = 'corrected'

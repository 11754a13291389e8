{{ config(enabled=has_study('options')) }}

-- Where a symbol is a vendor's id, only the root names the index.
with names as (
    select distinct
        symbol,
        symbol as name
    from {{ ref('chain_days') }}
    union
    select
        symbol,
        root as name
    from {{ ref('listings') }}
    where has_column('chain.root')
)

select distinct names.symbol
from names
semi join {{ ref('index_roots') }} as roots
    on {{ bare_symbol('names.name') }} = roots.root and roots.is_on_future
where setting('method') = 'corrected'

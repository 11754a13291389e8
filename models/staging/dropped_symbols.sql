with symbols as (
    select
        'chain' as input,
        symbol
    from {{ source('input', 'chain') }}
    where {{ is_in_date_range('date') }}
    union all
    select
        'firms' as input,
        symbol
    from {{ source('input', 'firms') }}
    where {{ is_in_date_range('timestamp') }}
)

select
    input,
    symbol
from symbols
where setting('max_symbols') > 0
group by input, symbol
qualify
    row_number() over (partition by input order by count(*) desc, symbol asc)
    > setting('max_symbols')

{{ config(enabled=has_study('options')) }}

with days as (
    {% for input in ['chain', 'bars'] %}
        select
            '{{ input }}' as input,
            timestamp,
            setting('max_symbols') > 0 and dropped.symbol is not null as is_dropped,
            count(*) as n_rows
        from {{ ref('stg_' ~ input) }} as staged
        left join {{ ref('dropped_symbols') }} as dropped
            on
                setting('max_symbols') > 0
                and staged.symbol = dropped.symbol and dropped.input = 'chain'
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    days.*,
    sessions.bar
from days
left join {{ ref('sessions') }} as sessions on days.timestamp = sessions.timestamp

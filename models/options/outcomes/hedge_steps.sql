{{ config(enabled=has_study('options'), materialized='ephemeral') }}

-- A daily hedge is set on each session that has a quote, a delta and S, and held to the next.
with settings as (
    select
        ledger.position_id,
        ledger.bar,
        ledger.mid,
        ledger.delta,
        ledger.spot,
        coalesce(dividends.paid, 0) as paid
    from {{ ref('ledger') }} as ledger
    inner join (
        {{ ref('positions') }} as positions
        semi join {{ source('input', 'structures') }} as structures
            on positions.structure_id = structures.structure_id and structures.is_rehedged
    ) on ledger.position_id = positions.position_id
    left join {{ ref('dividends_to_date') }} as dividends
        on positions.symbol = dividends.symbol and ledger.bar = dividends.bar
    where ledger.delta + ledger.spot is not null
)

select
    *,
{% for name in ['bar', 'delta', 'spot', 'paid'] -%}
    lead({{ name }}) over history as next_{{ name }}{{ ',' if not loop.last }}
{% endfor %}
from settings
window history as (partition by position_id order by bar)

{{ config(enabled=has_study('options'), materialized='ephemeral') }}

select
    symbol,
    timestamp,
    bar,
    previous_bar,
    price as close,
    previous_price as previous_close,
    false as may_be_a_bad_quote
from {{ ref('price_events') }}
where event = 'jump'
union all
select * from {{ ref('unpriced_jumps') }}

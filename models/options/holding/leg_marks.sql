{{ config(enabled=has_study('options'), materialized='view') }}

select
    legs.trade_id,
    legs.leg,
    marks.bar,
    {% for name in ['bid', 'ask', 'mid', 'delta'] -%}
        if(legs.right = 'call', marks.call_{{ name }}, marks.put_{{ name }}) as {{ name }},
    {% endfor -%}
    if(legs.right = 'call', marks.is_call_delta_derived, marks.is_put_delta_derived)
        as is_delta_derived
from {{ beside('strike_marks') }} as marks
inner join {{ beside('trade_legs') }} as legs on marks.strike_id = legs.strike_id

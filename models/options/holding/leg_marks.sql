{{ config(enabled=has_study('options'), materialized='view') }}

select
    legs.trade_id,
    legs.leg,
    marks.timestamp as session,
    marks.bid,
    marks.ask,
    marks.mid,
    marks.delta,
    marks.is_delta_derived
from {{ beside('contract_marks') }} as marks
inner join {{ beside('trade_legs') }} as legs
    on marks.strike_id = legs.strike_id and marks.is_call = (legs.right = 'call')

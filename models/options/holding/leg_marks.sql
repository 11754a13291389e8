{{ config(enabled=has_study('options'), materialized='view') }}

select
    legs.trade_id,
    legs.leg,
    marks.timestamp as session,
    marks.bid,
    marks.ask,
    marks.mid,
    marks.delta,
    marks.is_delta_derived,
    coalesce(faults.bid_as_given, marks.bid) as bid_as_given,
    coalesce(faults.ask_as_given, marks.ask) as ask_as_given
from {{ beside('contract_marks') }} as marks
inner join {{ beside('trade_legs') }} as legs
    on marks.strike_id = legs.strike_id and marks.is_call = (legs.right = 'call')
left join {{ beside('data_faults') }} as faults
    on
        marks.strike_id = faults.strike_id and marks.timestamp = faults.timestamp
        and legs.right = faults.right

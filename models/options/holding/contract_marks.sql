{{ config(enabled=has_study('options'), materialized='view') }}

select
    strike_id,
    timestamp,
    is_call,
    bid,
    ask,
    {{ held_mid('bid', 'ask', 'is_call', 'strike', 'spot') }} as mid,
    delta,
    false as is_delta_derived,
    spot,
    mid as mid_as_given,
    spot as spot_as_given
from {{ ref('clean_quotes') }}
anti join {{ ref('odd_strikes') }} using (strike_id, timestamp)
where is_held

union all

select * from {{ ref('paired_marks') }}

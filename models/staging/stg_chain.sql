{{ config(enabled=has_study('options'), materialized='view') }}

select
    * replace (
        {{ strike_key('strike') }} as strike,
        {{ price('bid') }} as bid,
        {{ price('ask') }} as ask,
        {{ signed_delta('delta', 'is_call') }} as delta,
        {{ positive('implied_vol') }} as implied_vol,
        {{ positive('spot') }} as spot
    )
from {{ ref('stg_legs') }}

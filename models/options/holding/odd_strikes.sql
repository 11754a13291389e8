{{ config(enabled=has_study('options')) }}

-- Most quotes can be marked alone. These came twice, need the opposite right, or were doubted.
select
    unnest(odd_strikes) as strike_id,
    timestamp
from {{ ref('held_days') }}

union

select
    strike_id,
    timestamp
from {{ ref('quote_checks') }}
where kind is not null or is_on_future

union

select
    held.strike_id,
    faults.timestamp
from {{ ref('held_strikes') }} as held
inner join {{ ref('data_faults') }} as faults
    on
        held.symbol = faults.symbol and faults.action in ('replaced', 'absent')
        and faults.timestamp between held.first_session and held.last_session

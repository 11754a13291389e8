{{ config(enabled=has_study('options'), materialized='view') }}

with closes as (
    select
        held.strike_id,
        closes.timestamp,
        closes.close
    from {{ ref('held_strikes') }} as held
    inner join {{ ref('given_prices') }} as closes
        on
            held.symbol = closes.symbol
            and closes.timestamp between held.watched_from and held.watched_until
    where not {{ chain_has_spot() }}
)

select
    quotes.strike_id,
    quotes.timestamp,
    quotes.is_call,
    quotes.is_held,
    quotes.strike,
    {{ price('quotes.bid') }} as bid,
    {{ price('quotes.ask') }} as ask,
    {{ signed_delta('quotes.delta', 'quotes.is_call') }} as delta,
    if({{ chain_has_spot() }}, {{ positive('quotes.spot') }}, closes.close) as spot
from {{ ref('held_quotes') }} as quotes
left join closes on quotes.strike_id = closes.strike_id and quotes.timestamp = closes.timestamp

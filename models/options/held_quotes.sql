{{ config(enabled=has_study('options')) }}

-- The second scan of the chain. Both legs of a held strike are kept: parity needs the two.
-- It reads raw legs, so that only the few rows that join are cleaned.
with held as (
    select
        strikes.held_id,
        strikes.symbol,
        strikes.root,
        expiry.day as stated_expiration,
        strikes.strike,
        min(strikes.first_session) as first_session,
        max(strikes.last_session) as last_session
    from {{ ref('held_strikes') }} as strikes
    inner join {{ ref('calendar_days') }} as expiry on strikes.expiration = expiry.session
    group by all
),

pivoted as (
    select
        held.held_id,
        legs.timestamp,
        max(case when legs.is_call then legs.bid end) as call_bid,
        max(case when legs.is_call then legs.ask end) as call_ask,
        max(case when legs.is_call then legs.delta end) as call_delta,
        max(case when legs.is_call then legs.spot end) as call_spot,
        max(case when not legs.is_call then legs.bid end) as put_bid,
        max(case when not legs.is_call then legs.ask end) as put_ask,
        max(case when not legs.is_call then legs.delta end) as put_delta,
        max(case when not legs.is_call then legs.spot end) as put_spot,
        count(*) > if(bool_or(legs.is_call) = bool_and(legs.is_call), 1, 2) as has_duplicates
    from {{ ref('stg_legs') }} as legs
    inner join held
        on
            legs.symbol = held.symbol
            and legs.stated_expiration = held.stated_expiration
            and {{ strike_key('legs.strike') }} = held.strike
            and legs.root = held.root
            and legs.timestamp between held.first_session and held.last_session
    where legs.days_to_stated_expiration <= setting('max_stated_dte')
    group by held.held_id, legs.timestamp
)

select
    held_id,
    timestamp,
    {{ price('call_bid') }} as call_bid,
    {{ price('call_ask') }} as call_ask,
    {{ signed_delta('call_delta', 'true') }} as call_delta,
    {{ positive('call_spot') }} as call_spot,
    {{ price('put_bid') }} as put_bid,
    {{ price('put_ask') }} as put_ask,
    {{ signed_delta('put_delta', 'false') }} as put_delta,
    {{ positive('put_spot') }} as put_spot,
    has_duplicates,
    abs({{ observed('call_delta') }}) > 1.05 or abs({{ observed('put_delta') }}) > 1.05
        as is_delta_off_scale
from pivoted

{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with quotes as (
    select
        quotes.*,
        held.position_id,
        held.strike,
        held.holds_call,
        held.holds_put,
        held.is_one_of_two,
        sessions.bar,
        case
            when not {{ chain_has_spot() }} then closes.close
            when held.holds_call then quotes.call_spot
            else quotes.put_spot
        end as spot,
        coalesce(quotes.call_spot, quotes.put_spot, closes.close) as any_spot
    from {{ ref('held_quotes') }} as quotes
    inner join {{ ref('held_strikes') }} as held
        on
            quotes.held_id = held.held_id
            and quotes.timestamp between held.first_session and held.last_session
    inner join {{ ref('sessions') }} as sessions on quotes.timestamp = sessions.timestamp
    left join {{ ref('closes') }} as closes
        on held.symbol = closes.symbol and sessions.bar = closes.bar
),

given as (
    select
        * replace (
            {{ vendor_delta('call_delta', 'put_delta', 'call_bid') }} as call_delta,
            {{ vendor_delta('put_delta', 'call_delta', 'put_bid') }} as put_delta
        ),
        {{ held_mid('call_bid', 'call_ask', 'true', 'strike', 'any_spot') }} as call_mid,
        {{ held_mid('put_bid', 'put_ask', 'false', 'strike', 'any_spot') }} as put_mid
    from quotes
),

derived as (
    select
        *,
        case
            when setting('method') = 'book' then null
            when not (
                holds_call and call_mid is not null and call_delta is null
                or holds_put and put_mid is not null and put_delta is null
            ) then null
            -- At intrinsic value, with no bid for the opposite leg, there is no volatility to find.
            when call_mid <= any_spot - strike + 1e-9 and coalesce(put_bid, 0) = 0 then 1
            when put_mid <= strike - any_spot + 1e-9 and coalesce(call_bid, 0) = 0 then 0
            else black_call_delta(
                {{ parity_forward('strike', 'call_mid', 'put_mid', 'any_spot') }},
                strike,
                {{ time_value('strike', 'call_mid', 'put_mid', 'any_spot') }}
            )
        end as derived_delta
    from given
)

select
    position_id,
    bar,
    holds_call,
    holds_put,
    is_one_of_two,
    spot,
    case when holds_call then call_bid end as call_bid,
    case when holds_call then call_ask end as call_ask,
    case when holds_put then put_bid end as put_bid,
    case when holds_put then put_ask end as put_ask,
    if(holds_call, call_mid, 0) + if(holds_put, put_mid, 0) as mid,
    case
        when mid is not null
            then
                if(holds_call, coalesce(call_delta, derived_delta), 0)
                + if(holds_put, coalesce(put_delta, derived_delta - 1), 0)
    end as delta,
    derived_delta is not null as is_delta_derived
from derived

{{ config(enabled=has_study('options')) }}

-- A quote is judged beside the opposite right at its strike, so here the two share a row.
with paired as (
    select
        strike_id,
        timestamp,
        {% for side, is_own in [('call', 'is_call'), ('put', 'not is_call')] -%}
            {% for name in ['bid', 'ask', 'delta', 'implied_vol', 'spot'] -%}
                max(case when {{ is_own }} then {{ name }} end) as {{ side }}_{{ name }},
            {% endfor -%}
        {% endfor -%}
        count(*) > if(bool_or(is_call) = bool_and(is_call), 1, 2) as has_duplicates
    from {{ ref('held_quotes') }}
    group by strike_id, timestamp
),

cleaned as (
    select
        paired.strike_id,
        sessions.bar,
        held.strike,
        held.holds_call,
        held.holds_put,
        paired.has_duplicates,
        {% for side, is_call in [('call', 'true'), ('put', 'false')] -%}
            {{ price('paired.' ~ side ~ '_bid') }} as {{ side }}_bid,
            {{ price('paired.' ~ side ~ '_ask') }} as {{ side }}_ask,
            {{ signed_delta('paired.' ~ side ~ '_delta', is_call) }} as {{ side }}_given,
            {{ positive('paired.' ~ side ~ '_implied_vol') }} as {{ side }}_implied_vol,
            if({{ chain_has_spot() }}, {{ positive('paired.' ~ side ~ '_spot') }}, closes.close)
                as {{ side }}_spot,
        {% endfor -%}
        closes.close
    from paired
    inner join {{ ref('held_strikes') }} as held on paired.strike_id = held.strike_id
    inner join {{ ref('sessions') }} as sessions on paired.timestamp = sessions.timestamp
    left join {{ ref('closes') }} as closes
        on held.symbol = closes.symbol and sessions.bar = closes.bar
),

priced as (
    select
        *,
        coalesce(call_spot, put_spot, close) as spot,
        {{ vendor_delta('call_given', 'put_given', 'call_bid') }} as call_delta,
        {{ vendor_delta('put_given', 'call_given', 'put_bid') }} as put_delta,
        {{ held_mid('call_bid', 'call_ask', 'true', 'strike', 'spot') }} as call_mid,
        {{ held_mid('put_bid', 'put_ask', 'false', 'strike', 'spot') }} as put_mid
    from cleaned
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
            when call_mid <= spot - strike + 1e-9 and coalesce(put_bid, 0) = 0 then 1
            when put_mid <= strike - spot + 1e-9 and coalesce(call_bid, 0) = 0 then 0
            else black_call_delta(
                {{ parity_forward('strike', 'call_mid', 'put_mid', 'spot') }},
                strike,
                {{ time_value('strike', 'call_mid', 'put_mid', 'spot') }}
            )
        end as derived_delta
    from priced
)

select
    * exclude (strike, holds_call, holds_put, call_given, put_given, close, derived_delta)
    replace (
        coalesce(call_delta, derived_delta) as call_delta,
        coalesce(put_delta, derived_delta - 1) as put_delta
    ),
    derived.call_delta is null and derived_delta is not null as is_call_delta_derived,
    derived.put_delta is null and derived_delta is not null as is_put_delta_derived
from derived

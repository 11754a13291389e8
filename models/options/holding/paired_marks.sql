{{ config(enabled=has_study('options')) }}

with quotes as (
    select
        quotes.strike_id,
        quotes.timestamp,
        quotes.is_call,
        quotes.is_held,
        quotes.strike,
        {% for name in ['bid', 'ask', 'delta', 'spot'] -%}
            max(quotes.{{ name }}) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('clean_quotes') }} as quotes
    semi join {{ ref('odd_strikes') }} using (strike_id, timestamp)
    group by all
),

paired as (
    select
        own.*,
        coalesce(own.spot, opposite.spot, closes.close) as stock_price,
        {{ vendor_delta('own.delta', 'opposite.delta', 'own.bid') }} as given_delta,
        {{ held_mid('own.bid', 'own.ask', 'own.is_call', 'own.strike', 'stock_price') }} as mid,
        {{ held_mid('opposite.bid', 'opposite.ask', 'not own.is_call', 'own.strike', 'stock_price') }}
            as opposite_mid,
        if(own.is_call, mid, opposite_mid) as call_mid,
        if(own.is_call, opposite_mid, mid) as put_mid,
        if(own.is_call, own.bid, opposite.bid) as call_bid,
        if(own.is_call, opposite.bid, own.bid) as put_bid
    from quotes as own
    inner join {{ ref('held_strikes') }} as held on own.strike_id = held.strike_id
    left join quotes as opposite
        on
            own.strike_id = opposite.strike_id and own.timestamp = opposite.timestamp
            and own.is_call = (not opposite.is_call)
    left join {{ ref('closes') }} as closes
        on held.symbol = closes.symbol and own.timestamp = closes.timestamp
    where own.is_held
),

derived as (
    select
        *,
        case
            when setting('method') = 'book' or mid is null or given_delta is not null then null
            -- At intrinsic value, with no bid for the opposite leg, there is no volatility to find.
            when call_mid <= stock_price - strike + 1e-9 and coalesce(put_bid, 0) = 0 then 1
            when put_mid <= strike - stock_price + 1e-9 and coalesce(call_bid, 0) = 0 then 0
            else black_call_delta(
                {{ parity_forward('strike', 'call_mid', 'put_mid', 'stock_price') }},
                strike,
                {{ time_value('strike', 'call_mid', 'put_mid', 'stock_price') }}
            )
        end - if(is_call, 0, 1) as derived_delta
    from paired
)

select
    strike_id,
    timestamp,
    is_call,
    bid,
    ask,
    mid,
    coalesce(given_delta, derived_delta) as delta,
    derived_delta is not null as is_delta_derived,
    spot
from derived

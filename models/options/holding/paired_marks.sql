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
    -- A join on one column is applied in the scan itself.
    semi join {{ ref('odd_strikes') }} as strikes using (strike_id)
    semi join {{ ref('odd_strikes') }} using (strike_id, timestamp)
    group by all
),

-- The verdicts: a quote is narrowed or unquoted, S is replaced, or the whole session is absent.
repaired as (
    select
        quotes.* replace (
            if(own.action = 'narrowed', own.bid_as_used, quotes.bid) as bid,
            if(own.action = 'narrowed', own.ask_as_used, quotes.ask) as ask,
            if(futures.is_on_future, futures.level, coalesce(stock.implied_price, quotes.spot))
                as spot
        ),
        held.symbol,
        quotes.bid as bid_as_given,
        quotes.ask as ask_as_given,
        quotes.spot as spot_as_given,
        own.action is not distinct from 'unquoted' or stock.action is not distinct from 'absent'
            as is_unquoted,
        futures.level as future
    from quotes
    inner join {{ ref('held_strikes') }} as held on quotes.strike_id = held.strike_id
    left join {{ ref('data_faults') }} as own
        on
            quotes.strike_id = own.strike_id and quotes.timestamp = own.timestamp
            and quotes.is_call = (own.right = 'call')
    left join {{ ref('data_faults') }} as stock
        on
            held.symbol = stock.symbol and quotes.timestamp = stock.timestamp
            and stock.action in ('replaced', 'absent')
    left join {{ ref('quote_checks') }} as futures
        on
            quotes.strike_id = futures.strike_id and quotes.timestamp = futures.timestamp
            and quotes.is_call = futures.is_call and futures.is_on_future
),

paired as (
    select
        own.*,
        coalesce(own.future, own.spot_as_given, opposite.spot_as_given, closes.close) as stub_price,
        coalesce(own.spot, opposite.spot, closes.close) as stock_price,
        {{ vendor_delta('own.delta', 'opposite.delta', 'own.bid') }} as given_delta,
        {{ held_mid(
            'own.bid_as_given', 'own.ask_as_given', 'own.is_call', 'own.strike', 'stub_price'
        ) }}
            as mid_as_given,
        case when mid_as_given is not null and not own.is_unquoted then (own.bid + own.ask) / 2 end
            as mid,
        case when not opposite.is_unquoted then {{ held_mid(
            'opposite.bid', 'opposite.ask', 'not own.is_call', 'own.strike', 'stub_price'
        ) }} end as opposite_mid,
        if(own.is_call, mid, opposite_mid) as call_mid,
        if(own.is_call, opposite_mid, mid) as put_mid,
        if(own.is_call, own.bid, opposite.bid) as call_bid,
        if(own.is_call, opposite.bid, own.bid) as put_bid
    from repaired as own
    left join repaired as opposite
        on
            own.strike_id = opposite.strike_id and own.timestamp = opposite.timestamp
            and own.is_call = (not opposite.is_call)
    left join {{ ref('given_prices') }} as closes
        on own.symbol = closes.symbol and own.timestamp = closes.timestamp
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
    spot,
    mid_as_given,
    spot_as_given
from derived

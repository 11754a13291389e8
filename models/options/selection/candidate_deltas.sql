{{ config(enabled=has_study('options')) }}

-- A delta that is blank or 0 takes the opposite right to judge and to derive. The chain is read for
-- those only if there are any.
with blanks as (
    select distinct
        quotes.*,
        choices.symbol,
        choices.root,
        choices.expiration
    from {{ ref('candidate_quotes') }} as quotes
    inner join {{ ref('expiration_choices') }} as choices on quotes.listing_id = choices.listing_id
    where coalesce(quotes.delta, 0) = 0
),

strikes as (
    select
        blanks.listing_id,
        blanks.strike,
        blanks.is_call,
        any_value(blanks.symbol) as symbol,
        any_value(blanks.timestamp) as timestamp,
        max(blanks.delta) as delta,
        max((blanks.bid + blanks.ask) / 2) as mid,
        max(chain.spot) as spot,
    {% for name in ['bid', 'ask', 'delta'] -%}
        max(case when chain.is_call <> blanks.is_call then chain.{{ name }} end)
            as opposite_{{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('stg_chain') }} as chain
    inner join {{ ref('calendar_days') }} as expiry on chain.stated_expiration = expiry.day
    inner join blanks
        on
            chain.symbol = blanks.symbol and chain.timestamp = blanks.timestamp
            and chain.root = blanks.root and expiry.session = blanks.expiration
            and chain.strike = blanks.strike
    group by blanks.listing_id, blanks.strike, blanks.is_call
),

priced as (
    select
        strikes.*,
        coalesce(strikes.spot, closes.close) as stock_price,
        {{ quoted_mid('opposite_bid', 'opposite_ask', 'not is_call', 'strike', 'stock_price') }}
            as opposite_mid,
        if(strikes.is_call, strikes.mid, opposite_mid) as call_mid,
        if(strikes.is_call, opposite_mid, strikes.mid) as put_mid
    from strikes
    left join {{ ref('given_prices') }} as closes
        on strikes.symbol = closes.symbol and strikes.timestamp = closes.timestamp
)

select
    listing_id,
    strike,
    is_call,
    coalesce(
        {{ vendor_delta('delta', 'opposite_delta') }},
        case when setting('method') = 'corrected' then black_call_delta(
            {{ parity_forward('strike', 'call_mid', 'put_mid', 'stock_price') }},
            strike,
            {{ time_value('strike', 'call_mid', 'put_mid', 'stock_price') }}
        ) end - if(is_call, 0, 1)
    ) as delta
from priced

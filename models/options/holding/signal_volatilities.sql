{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with legs as (
    select
        legs.*,
        selections.timestamp,
        {{ listing_id('legs.symbol', 'selections.timestamp', 'legs.root', 'legs.expiration') }}
            as listing_id
    from {{ ref('trade_legs') }} as legs
    inner join {{ ref('selections') }} as selections on legs.trade_id = selections.trade_id
),

-- Some vendors write 0.00001 where they have no volatility.
given as materialized (
    select
        legs.trade_id,
        legs.leg,
        legs.n_legs,
        max(quotes.implied_vol) filter (quotes.implied_vol >= 0.005 or setting('method') = 'book')
            as implied_vol
    from {{ ref('candidate_quotes') }} as quotes
    inner join legs using (listing_id, strike, is_call)
    group by all
),

blanks as (
    select legs.* from legs
    semi join given
        on legs.trade_id = given.trade_id and legs.leg = given.leg and given.implied_vol is null
    where setting('method') = 'corrected'
),

paired as (
    select
        blanks.trade_id,
        blanks.leg,
        quotes.strike,
        blanks.expiration - blanks.timestamp as days,
        {% for side, is_own in [('call', 'quotes.is_call'), ('put', 'not quotes.is_call')] -%}
            max(case when {{ is_own }} then {{ quoted_mid(
                'quotes.bid', 'quotes.ask', 'quotes.is_call', 'quotes.strike', 'quotes.spot'
            ) }} end) as {{ side }}_mid,
        {% endfor -%}
        max(quotes.spot) as spot
    from {{ ref('clean_quotes') }} as quotes
    inner join blanks on quotes.strike_id = blanks.strike_id and quotes.timestamp = blanks.timestamp
    group by all
),

derived as (
    select
        trade_id,
        leg,
        black_total_volatility(
            {{ parity_forward('strike', 'call_mid', 'put_mid', 'spot') }},
            strike,
            {{ time_value('strike', 'call_mid', 'put_mid', 'spot') }}
        ) / sqrt(days / 365) as implied_vol
    from paired
)

select
    trade_id,
    nullif(
        {{ sum_of_legs('coalesce(given.implied_vol, derived.implied_vol)', 1e13) }} / n_legs, 'nan'
    ) as iv_atm
from given
left join derived using (trade_id, leg)
group by trade_id, n_legs

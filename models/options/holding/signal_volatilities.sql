{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with legs as (
    select
        legs.*,
        selections.timestamp
    from {{ ref('trade_legs') }} as legs
    inner join {{ ref('selections') }} as selections on legs.trade_id = selections.trade_id
),

marks as (
    select
        legs.trade_id,
        legs.leg,
        legs.n_legs,
        legs.strike,
        legs.expiration - legs.timestamp as days,
        {{ quoted_mid('quotes.bid', 'quotes.ask', 'quotes.is_call', 'quotes.strike', 'quotes.spot') }}
            as mid,
        quotes.is_call,
        quotes.spot,
        case when quotes.is_call = legs.is_call then quotes.implied_vol end as given
    from {{ ref('clean_quotes') }} as quotes
    inner join legs on quotes.strike_id = legs.strike_id and quotes.timestamp = legs.timestamp
),

paired as (
    select
        trade_id,
        n_legs,
        strike,
        days,
        max(case when is_call then mid end) as call_mid,
        max(case when not is_call then mid end) as put_mid,
        max(spot) as spot,
        max(given) as given
    from marks
    group by trade_id, n_legs, leg, strike, days
),

filled as (
    select
        trade_id,
        n_legs,
        {{ parity_forward('strike', 'call_mid', 'put_mid', 'spot') }} as forward,
        case
            when given is not null or setting('method') = 'book' then given
            else black_total_volatility(
                forward, strike, {{ time_value('strike', 'call_mid', 'put_mid', 'spot') }}
            ) / sqrt(days / 365)
        end as implied_vol
    from paired
)

select
    trade_id,
    min(forward) as forward,
    nullif({{ sum_of_legs('implied_vol', 1e13) }} / n_legs, 'nan') as iv_atm
from filled
group by trade_id, n_legs

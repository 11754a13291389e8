{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with legs as (
    select
        legs.trade_id,
        legs.strike,
        legs.expiration - selections.timestamp as days,
        if(legs.is_call, marks.call_implied_vol, marks.put_implied_vol) as given,
        {{ parity_forward('legs.strike', 'marks.call_mid', 'marks.put_mid', 'marks.spot') }}
            as forward,
        {{ time_value('legs.strike', 'marks.call_mid', 'marks.put_mid', 'marks.spot') }}
            as time_value
    from {{ ref('strike_marks') }} as marks
    inner join (
        {{ ref('trade_legs') }} as legs
        inner join {{ ref('selections') }} as selections on legs.trade_id = selections.trade_id
    ) on marks.strike_id = legs.strike_id and marks.bar = selections.signal_bar
),

filled as (
    select
        trade_id,
        forward,
        case
            when given is not null or setting('method') = 'book' then given
            else black_total_volatility(forward, strike, time_value) / sqrt(days / 365)
        end as implied_vol
    from legs
)

select
    trade_id,
    min(forward) as forward,
    case when count(implied_vol) = count(*) then {{ exact_mean('least(implied_vol, 1e9)') }} end
        as iv_atm
from filled
group by trade_id

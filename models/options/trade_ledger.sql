{{ config(enabled=has_study('options'), materialized='view') }}

with days as (
    select
        *,
        unnest(range(last_quoted_bar - signal_bar))::integer as day
    from {{ ref('trades') }}
)

select
    days.trade_id,
    days.timestamp,
    days.symbol,
    days.instrument_id,
    days.day,
    sessions.timestamp as session,
    days.expiration,
    sessions.bar = days.expiry_bar - 1 as is_eve_of_expiry,
    marks.call_bid,
    marks.call_ask,
    marks.put_bid,
    marks.put_ask,
    marks.mid,
    marks.delta,
    marks.is_delta_derived,
    marks.spot,
    case when days.day = 0 then 0 else marks.hedge_pnl end as hedge_pnl
from days
inner join {{ ref('sessions') }} as sessions on days.signal_bar + 1 + days.day = sessions.bar
left join {{ ref('position_marks') }} as marks
    on days.position_id = marks.position_id and sessions.bar = marks.bar

{{ config(enabled=has_study('options'), materialized='view') }}

with days as (
    select
        *,
        unnest(range(last_quoted_bar - entry_bar + 1))::integer as day
    from {{ beside('trades') }}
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
    marks.* exclude (position_id, bar, delta_carried, hedge_pnl),
    case when days.day = 0 then 0 else marks.hedge_pnl end as hedge_pnl,
    case
        when days.day > 0 and dividends.cash > 0 then marks.delta_carried * dividends.cash else 0
    end
        as dividend_pnl
from days
inner join {{ beside('sessions') }} as sessions on days.entry_bar + days.day = sessions.bar
left join {{ beside('position_marks') }} as marks
    on days.position_id = marks.position_id and sessions.bar = marks.bar
left join {{ beside('dividends') }} as dividends
    on days.symbol = dividends.symbol and sessions.timestamp = dividends.timestamp

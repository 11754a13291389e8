{{ config(enabled=has_study('options'), materialized='ephemeral') }}

select
    definitions.label,
    definitions.sign,
    definitions.entry_lag,
    definitions.exit_rule,
    definitions.take_profit,
    definitions.stop_loss,
    trades.trade_id,
    trades.position_id,
    trades.entry_mid,
    trades.entry_bar,
    trades.expiry_bar,
    greatest(trades.entry_bar, case definitions.exit_rule
        when 'sessions' then trades.entry_bar + definitions.exit_sessions
        when 'expiry' then trades.expiry_bar
        when 'month_end' then days.next_month_end_bar
        when 'dte' then days.bar + if(days.is_session, 0, 1)
    end) as scheduled_bar
from {{ ref('trades') }} as trades
inner join {{ source('input', 'label_definitions') }} as definitions
    on trades.structure_id = definitions.structure_id
left join {{ ref('calendar_days') }} as days
    on coalesce(trades.expiration - definitions.exit_days_left, trades.entry_date) = days.day

{{ config(tags='options') }}

-- Sessions are counted here from the exchange's own list, not from the bars that the models use.
with calendar as (
    select
        timestamp,
        rank() over (order by timestamp) as number,
        lag(timestamp) over (order by timestamp) as day_before,
        month(lead(timestamp) over (order by timestamp)) <> month(timestamp) as is_month_end
    from {{ source('input', 'sessions') }}
)

select
    labels.label,
    labels.symbol,
    labels.timestamp,
    labels.label_end
from {{ ref('option_labels') }} as labels
inner join {{ source('input', 'label_definitions') }} as definitions
    on labels.label = definitions.label
inner join {{ ref('selections') }} as selections on labels.trade_id = selections.trade_id
left join calendar as signal on labels.timestamp = signal.timestamp
left join calendar as entry on signal.number + definitions.entry_lag = entry.number
left join calendar as ending on labels.label_end = ending.timestamp
left join calendar as due on labels.scheduled_end = due.timestamp
where
    labels.window_length is distinct from ending.number - entry.number
    or labels.label_end > labels.scheduled_end
    or labels.value is not null
    and (labels.scheduled_end > selections.expiration or labels.window_length < 1)
    or not case definitions.exit_rule
        when 'sessions' then due.number - entry.number = definitions.exit_sessions
        when 'expiry' then due.timestamp = selections.expiration
        when 'month_end'
            then
                due.is_month_end
                and date_diff('month', entry.timestamp, due.timestamp) = entry.is_month_end::integer
        else
            selections.expiration - due.timestamp <= definitions.exit_days_left
            and (
                selections.expiration - due.day_before > definitions.exit_days_left
                or due.number = entry.number
            )
    end

{{ config(enabled=has_study('options')) }}

-- Sessions are counted here from the exchange's own list, not from the bars that the models use.
with calendar as (
    select
        timestamp,
        rank() over (order by timestamp) as number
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
left join calendar as ending on labels.label_end = ending.timestamp
where
    labels.window_length is distinct from ending.number - signal.number - 1
    or if(
        definitions.exit_sessions is null,
        labels.label_end <> selections.expiration,
        labels.window_length <> definitions.exit_sessions
    )
    or labels.value is not null and labels.label_end > selections.expiration

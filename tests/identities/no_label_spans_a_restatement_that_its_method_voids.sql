{{ config(enabled=has_study('options')) }}

with restated as (
    select
        symbol,
        min(timestamp) as timestamp
    from {{ ref('regimes') }}
    where regime_id > 0
    group by symbol, regime_id
)

select
    labels.label,
    labels.symbol,
    labels.timestamp,
    restated.timestamp as restated_on
from {{ ref('option_labels') }} as labels
inner join {{ source('input', 'label_definitions') }} as definitions
    on labels.label = definitions.label
inner join restated
    on
        labels.symbol = restated.symbol
        and labels.timestamp < restated.timestamp and labels.label_end >= restated.timestamp
where
    labels.value is not null
    and (setting('method') = 'corrected' or definitions.exit_sessions is null)

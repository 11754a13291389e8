-- A value keyed by known_at belongs to the first decision that could use it, and to no later one.
with decisions as (
    select
        *,
        unnest([true, false]) as is_known_at,
        unnest([previous_decision + 1, first_key]) as first_day,
        unnest([decision_date, last_key]) as last_day
    from {{ ref('label_decisions') }}
    where label in (select label from {{ ref('signal_labels') }})
),

-- Materialized, or the planner tests the range on every row rather than on every date.
dates as materialized (
    select distinct
        days.timestamp,
        decisions.* exclude (label, period, first_day, last_day)
    from (
        select distinct
            timestamp,
            is_known_at
        from {{ ref('stg_signals') }}
    ) as days
    inner join decisions
        on days.timestamp between decisions.first_day and decisions.last_day
    where days.is_known_at = decisions.is_known_at
)

select
    signals.signal_id,
    signals.symbol,
    dates.* exclude (timestamp, is_known_at),
    arg_max(signals.signal_value, signals.timestamp) as signal_value
from {{ ref('stg_signals') }} as signals
inner join dates on signals.timestamp = dates.timestamp and signals.is_known_at = dates.is_known_at
group by all

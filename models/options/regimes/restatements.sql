{{ config(enabled=has_study('options')) }}

with faults as (
    select
        faults.symbol,
        faults.timestamp,
        sessions.bar,
        faults.kind
    from {{ ref('data_faults') }} as faults
    inner join {{ ref('sessions') }} as sessions on faults.timestamp = sessions.timestamp
    where faults.action = 'restated'
),

events as (
    select
        *,
        coalesce(nullif(events.event, 'jump'), faults.kind) as corrected_reason
    from {{ ref('price_events') }} as events
    full join faults using (symbol, timestamp, bar)
)

select
    symbol,
    timestamp,
    bar,
    case
        when setting('method') = 'corrected' then corrected_reason
        when is_book_restatement then 'outside_band'
    end as reason,
    corrected_reason is not null as breaks_basis,
    coalesce(is_adjusted_for, false) as is_adjusted_for
from events
where corrected_reason is not null or is_book_restatement

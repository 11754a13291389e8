{{ config(enabled=has_study('options')) }}

with events as (
    select
        events.*,
        case
            when events.event <> 'jump' then events.event
            when not checks.is_market_move then 'unconfirmed_jump'
        end as corrected_reason
    from {{ ref('price_events') }} as events
    left join {{ ref('jump_checks') }} as checks
        on events.symbol = checks.symbol and events.timestamp = checks.timestamp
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
    is_adjusted_for
from events
where corrected_reason is not null or is_book_restatement

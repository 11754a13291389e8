with pairs as (
    select
        scored.signal_id,
        development.*,
        development.baseline_signal as signal_value
    from {{ ref('development') }} as development
    inner join {{ ref('signal_labels') }} as scored
        on development.label = scored.label and scored.signal_id = 0
    where development.baseline_signal is not null

    union all
    select
        matched.signal_id,
        development.*,
        matched.signal_value
    from {{ ref('matched_signals') }} as matched
    inner join {{ ref('development') }} as development using (label, symbol, period)
    semi join {{ ref('signal_labels') }} as scored
        on matched.signal_id = scored.signal_id and matched.label = scored.label
)

select
    signal_id,
    label,
    period,
    timestamp,
    symbol,
    value,
    size,
    baseline_signal,
    signal_value,
    {{ doubled_rank('by_signal') }}::integer as x,
    {{ doubled_rank('by_label') }}::integer as y,
    -- By the middle of the rank, so that tied signals share a quintile.
    (
        1 + 5 * ({{ doubled_rank('by_signal') }} - 1)
        // (2 * count(*) over (partition by signal_id, label, period))
    )::tinyint as quintile
from pairs
window
    by_signal as (partition by signal_id, label, period order by signal_value),
    by_label as (partition by signal_id, label, period order by value)

{{ config(meta={'split_by': 'development.period'}) }}

-- A pair's number sorts faster than its label's name.
with scored as (
    select
        signal_id,
        label,
        row_number() over (order by signal_id, label)::smallint as pair
    from {{ ref('signal_labels') }}
),

pairs as (
    select
        scored.pair,
        development.*,
        development.baseline_signal as signal_value
    from {{ ref('development') }} as development
    inner join scored on development.label = scored.label and scored.signal_id = 0
    where development.baseline_signal is not null

    union all
    select
        scored.pair,
        development.*,
        matched.signal_value
    from {{ ref('matched_signals') }} as matched
    inner join (
        -- Without signals, this spares hashing the labels.
        {{ ref('development') }} as development
        semi join scored as own on development.label = own.label and own.signal_id > 0
    ) using (label, symbol, period)
    inner join scored on matched.signal_id = scored.signal_id and matched.label = scored.label
),

ranked as (
    select
        pair,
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
            // (2 * count(*) over (partition by pair, period))
        )::tinyint as quintile
    from pairs
    window
        by_signal as (partition by pair, period order by signal_value),
        by_label as (partition by pair, period order by value)
)

select
    scored.signal_id,
    scored.label,
    ranked.*
from ranked
inner join scored on ranked.pair = scored.pair

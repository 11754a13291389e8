{{ config(meta={'split_by': 'raw_outcomes.bar'}) }}

select
    outcomes.timestamp,
    outcomes.symbol,
    outcomes.label,
    outcomes.value,
    outcomes.missing_cause,
    outcomes.decision_date,
    outcomes.label_end,
    outcomes.scheduled_end,
    outcomes.exit_reason,
    outcomes.is_holdout,
    weights.weight,
    outcomes.window_length,
    outcomes.bar,
    outcomes.period,
    outcomes.n_periods,
    outcomes.row_id,
    outcomes.size,
    outcomes.baseline_signal
from {{ ref('outcomes') }} as outcomes
left join {{ ref('label_weights') }} as weights
    on
        enum_code(outcomes.label) = weights.label_code
        and outcomes.bar = weights.bar and outcomes.row_id = weights.row_id
order by outcomes.label, outcomes.timestamp, outcomes.symbol

select
    signal_id,
    label,
    period,
    max(timestamp) as timestamp,
    quintile::integer as quintile,
    count(*) as n_rows,
    {{ exact_sum('value') }} as sum_value,
    {{ exact_sum('size * value') }} / {{ exact_sum('size') }} as weighted_value,
    {{ exact_sum('value * value') }} as sum_squares,
    -- Capped, since a signal need not be on the label's scale.
    {{ exact_sum('least((value - signal_value) * (value - signal_value), 1e9)') }} as sum_errors,
    {{ rank_sums('x', 'y') }}
from {{ ref('ranked_pairs') }}
group by signal_id, label, period, quintile

select
    matched.label,
    matched.symbol,
    matched.period,
    matched.signal_value
from {{ ref('matched_signals') }} as matched
inner join {{ ref('signal_labels') }} as pairs
    on matched.signal_id = pairs.signal_id and matched.label = pairs.label and pairs.is_baseline

select
    labels.label,
    labels.symbol,
    labels.timestamp
from {{ ref('labels') }} as labels
left join {{ ref('missing_causes') }} as causes on labels.missing_cause = causes.missing_cause
where not coalesce(
    if(
        labels.missing_cause is null,
        isfinite(labels.value) and labels.weight > 0 and labels.weight <= 1,
        labels.value is null and labels.weight is null and causes.missing_cause is not null
    ),
    false
)

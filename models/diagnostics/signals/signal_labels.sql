with signals as (
    select
        study,
        0 as signal_id,
        baseline_signal as signal
    from {{ source('input', 'studies') }}
    union all
    select
        studies.study,
        names.signal_id,
        names.signal
    from {{ source('input', 'signal_names') }} as names
    cross join {{ source('input', 'studies') }} as studies
)

select
    signals.study,
    signals.signal_id,
    signals.signal,
    definitions.label,
    coalesce(periods.longest_window, 1) as longest_window
from signals
inner join {{ source('input', 'label_definitions') }} as definitions
    on signals.study = definitions.study
left join {{ ref('label_periods') }} as periods on definitions.label = periods.label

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
    inner join {{ source('input', 'studies') }} as studies
        on not names.is_characteristic or studies.study = 'firms'
),

flagged as (
    select
        *,
        coalesce(
            signal_id
            = max(case when signal = setting('baseline') then signal_id end) over of_study,
            signal_id = 0
        ) as is_baseline
    from signals
    window of_study as (partition by study)
)

select
    flagged.*,
    periods.*
from flagged
inner join {{ source('input', 'label_definitions') }} as definitions
    on flagged.study = definitions.study
inner join {{ ref('label_periods') }} as periods on definitions.label = periods.label
where
    len(setting('score_labels')) = 0
    or list_contains(setting('score_labels')::varchar[], definitions.label::varchar)

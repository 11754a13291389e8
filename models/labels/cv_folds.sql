with days as (
    select
        definitions.study,
        labels.timestamp,
        min(labels.scheduled_end) filter (labels.missing_cause is null and not labels.is_holdout)
            as first_label_end
    from {{ ref('label_counts') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    group by definitions.study, labels.timestamp
),

data_ends as (
    select
        study,
        if({{ is_daily() }}, timestamp, last_day(timestamp)) as timestamp
    from days
    where study = 'firms'
    {% if has_study('options') %}
        union all
        select
            'options' as study,
            timestamp
        from {{ ref('input_days') }}
        where input = 'chain' and bar is not null
    {% endif %}
),

anchors as (
    select
        study,
        coalesce(setting('holdout_start')::date, max(timestamp) + 1) as anchor
    from data_ends
    group by study
),

folds as (
    select
        *,
        unnest(range(n_folds))::integer as fold
    from {{ source('input', 'studies') }}
),

-- Each window includes its opening day and excludes its closing day.
windows as (
    select
        folds.study,
        folds.fold,
        (anchors.anchor - folds.val_size::interval * folds.fold)::date as val_closes,
        (anchors.anchor - folds.val_size::interval * (folds.fold + 1))::date as val_opens,
        (val_opens - folds.buffer::interval)::date as train_closes,
        (train_closes - folds.train_size::interval)::date as train_opens
    from folds
    inner join anchors on folds.study = anchors.study
),

roles as (
    select
        windows.study,
        windows.fold,
        windows.val_opens,
        days.timestamp,
        days.timestamp >= windows.train_opens
        and days.timestamp < windows.train_closes
        and days.first_label_end < windows.val_opens as is_train,
        days.timestamp >= windows.val_opens and days.timestamp < windows.val_closes as is_validation
    from windows
    inner join days on windows.study = days.study and days.first_label_end is not null
)

select
    study,
    fold,
    min(timestamp) filter (is_train) as train_start,
    max(timestamp) filter (is_train) as train_end,
    min(timestamp) filter (is_validation) as val_start,
    max(timestamp) filter (is_validation) as val_end,
    val_opens as purge_from
from roles
group by study, fold, val_opens
having bool_or(is_train) and bool_or(is_validation)

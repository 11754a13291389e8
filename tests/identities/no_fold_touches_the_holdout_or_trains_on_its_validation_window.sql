with forbidden as (
    select
        labels.label,
        folds.fold,
        labels.timestamp,
        labels.symbol
    from {{ ref('labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    inner join {{ ref('cv_folds') }} as folds on definitions.study = folds.study
    where
        not {{ is_holdout('labels.timestamp') }}
        and (
            labels.timestamp < folds.val_start
            and greatest(labels.label_end, labels.scheduled_end) >= folds.val_start
            or greatest(labels.label_end, labels.scheduled_end) >= setting('holdout_start')::date
        )
)

select fold_rows.*
from {{ ref('fold_rows') }} as fold_rows
-- The join on the date alone lets the scan skip every other day.
semi join forbidden as days on fold_rows.timestamp = days.timestamp
semi join forbidden
    on
        fold_rows.label = forbidden.label and fold_rows.fold = forbidden.fold
        and fold_rows.timestamp = forbidden.timestamp and fold_rows.symbol = forbidden.symbol

union all

select * from {{ ref('fold_rows') }}
where timestamp >= setting('holdout_start')::date

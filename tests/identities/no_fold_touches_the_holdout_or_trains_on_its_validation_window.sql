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
left join forbidden using (label, fold, timestamp, symbol)
where forbidden.fold is not null or {{ is_holdout('fold_rows.timestamp') }}

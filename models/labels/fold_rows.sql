{{ config(materialized='view') }}

select
    labels.label,
    folds.fold,
    case when labels.timestamp >= folds.val_start then 'validation' else 'train' end as role,
    labels.timestamp,
    labels.symbol
from {{ beside('labels') }} as labels
inner join {{ beside('label_audit') }} as audit on labels.label = audit.label
inner join {{ beside('cv_folds') }} as folds on audit.study = folds.study
where
    labels.value is not null
    and not labels.is_holdout
    and (
        labels.timestamp between folds.val_start and folds.val_end
        or labels.timestamp between folds.train_start and folds.train_end
        and labels.scheduled_end < folds.purge_from
    )

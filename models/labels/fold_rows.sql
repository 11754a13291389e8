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
where {{ is_in_fold('labels', 'folds') }}

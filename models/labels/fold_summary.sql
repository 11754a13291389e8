with roles as (
    select
        counts.*,
        folds.fold,
        counts.timestamp < folds.val_start as is_train
    from {{ ref('label_counts') }} as counts
    inner join {{ source('input', 'label_definitions') }} as definitions
        on counts.label = definitions.label
    inner join {{ ref('cv_folds') }} as folds on definitions.study = folds.study
    where {{ is_in_fold('counts', 'folds') }}
)

select
    label,
    fold,
    sum(if(is_train, n_rows, 0))::bigint as n_train,
    sum(if(is_train, 0, n_rows))::bigint as n_validation,
    max(scheduled_end) filter (is_train) as last_train_outcome
from roles
group by label, fold

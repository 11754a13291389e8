{{ config(materialized='ephemeral') }}

-- A fold exists if any label has rows in it. A longer label may still have none.
with unvalidated as (
    select
        folds.study,
        folds.fold,
        definitions.label
    from {{ ref('cv_folds') }} as folds
    inner join {{ source('input', 'label_definitions') }} as definitions
        on folds.study = definitions.study
    anti join {{ ref('fold_summary') }} as counts
        on definitions.label = counts.label and folds.fold = counts.fold and counts.n_validation > 0
)

select
    studies.study,
    'short_history' as kind,
    format(
        'The development period holds {} of {} folds. Each needs rows in its val_size ({}) and in '
        || 'the train_size ({}) that ends {} before it. For more, shorten val_size, or '
        || 'give a longer history before the holdout.',
        count(folds.fold), studies.n_folds, studies.val_size, studies.train_size, studies.buffer
    ) as message
from {{ source('input', 'studies') }} as studies
left join {{ ref('cv_folds') }} as folds on studies.study = folds.study
group by studies.study, studies.n_folds, studies.val_size, studies.train_size, studies.buffer
having count(folds.fold) < studies.n_folds

union all

select
    study,
    'empty_fold' as kind,
    format(
        'Fold {} has no validation rows for {}. Lengthen val_size.',
        fold, string_agg(label, ', ' order by label)
    ) as message
from unvalidated
group by study, fold

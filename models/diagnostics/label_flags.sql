with facts as (
    select
        audit.label,
        audit.transform,
        audit.classes,
        summary.* exclude (label),
        quality.has_extreme_tail,
        summary.n_zero / nullif(summary.n_rows, 0) as share_zero,
        (gaps.n_leading + gaps.n_interior + gaps.n_trailing_over_budget) / quality.n_candidates
            as share_unexpected,
        audit.label in (
            select folds.label from {{ ref('fold_summary') }} as folds
            where folds.n_train > 0 and folds.n_validation > 0
        ) as has_fold
    from {{ ref('label_audit') }} as audit
    inner join {{ ref('label_summary') }} as summary on audit.label = summary.label
    left join {{ ref('label_quality') }} as quality on audit.label = quality.label
    inner join {{ ref('gap_budgets') }} as gaps on audit.label = gaps.label
),

messages as (
    select
        label,
        format('There is nothing to learn from: {}.', null_reason) as no_statistics,
        case
            when not has_fold and null_reason is null
                then 'No fold has both training and validation rows. Shorten val_size.'
        end as no_fold,
        case when n_eff < 100 and null_reason is null then format(
            'It is worth about {:.0f} independent rows, so fit only a very small model.', n_eff
        ) end as few_effective_rows,
        case when has_extreme_tail then format(
            'It has an extreme tail: its values run from {:.3g} to {:.3g}. Look at the outliers, '
            || 'and use a robust loss or transform: winsor.', min, max
        ) end as extreme_tail,
        case when transform in ('none', 'winsor') and share_zero > 0.05 then format(
            '{:.1f}% of its values are exactly zero, which often means stale prices.',
            100 * share_zero
        ) end as many_zeros,
        case when transform = 'class' and abs(mean / (classes - 1) - 0.5) > 0.1 then format(
            'Its classes are unbalanced by ties: the mean class is {:.2f}. Weight the classes.',
            mean
        ) end as unbalanced_classes,
        case when share_unexpected > 0.1 then format(
            '{:.1f}% of its rows are missing, besides those whose window is still open. A model '
            || 'learns only from the rest.', 100 * share_unexpected
        ) end as many_gaps
    from facts
)

select
    label,
    flag,
    flag in ('no_statistics', 'no_fold') as is_blocking,
    message
from messages
unpivot (message for flag in (columns(* exclude (label))))

{% if has_study('options') %}
    union all
    select distinct
        label,
        'missing_label_bias' as flag,
        false as is_blocking,
        format(
            'Its missing trades are unlike the rest: with them, a trade''s mean return of {:+.4f} '
            || 'would be about {:+.4f}.', labelled_mean, restored_mean
        ) as message
    from {{ ref('missing_label_audit') }}
    where is_biased
{% endif %}

with periods as (
    select
        signal_id,
        label,
        period,
        {{ exact_sum('sum_squares') }} as sum_squares,
        {{ exact_sum('sum_errors') }} as sum_errors
    from {{ ref('rank_sums') }}
    group by signal_id, label, period
)

select
    ics.signal,
    ics.label,
    folds.fold,
    count(ics.ic) as n_periods,
    {{ exact_mean('ics.ic') }} as mean_ic,
    1 - {{ exact_sum('periods.sum_errors') }} / nullif({{ exact_sum('periods.sum_squares') }}, 0)
        as r_squared
from {{ ref('ic_series') }} as ics
inner join periods using (signal_id, label, period)
inner join {{ ref('signal_labels') }} as pairs using (signal_id, label)
inner join {{ ref('cv_folds') }} as folds
    on pairs.study = folds.study and ics.timestamp between folds.val_start and folds.val_end
group by ics.signal, ics.label, folds.fold

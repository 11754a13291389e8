with periods as (
    select
        signal_id,
        label,
        max(timestamp) as timestamp,
        sum(n_rows)::bigint as n_names,
        {{ correlation(
            'sum(n_rows)', 'sum(sum_x)', 'sum(sum_y)', 'sum(sum_xx)', 'sum(sum_yy)', 'sum(sum_xy)'
        ) }} as spearman,
        bar
    from {{ ref('rank_sums') }}
    group by signal_id, label, bar
),

floors as (
    select
        signal_id,
        label,
        greatest(floor(median(n_names))::integer // 2, 3) as min_obs
    from periods
    group by signal_id, label
)

select
    pairs.signal,
    periods.label,
    periods.timestamp,
    periods.bar,
    periods.n_names,
    floors.min_obs,
    case when periods.n_names >= floors.min_obs then periods.spearman end as ic
from periods
inner join floors on periods.signal_id = floors.signal_id and periods.label = floors.label
inner join {{ ref('signal_labels') }} as pairs
    on periods.signal_id = pairs.signal_id and periods.label = pairs.label

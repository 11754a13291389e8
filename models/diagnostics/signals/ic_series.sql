with periods as (
    select
        signal_id,
        label,
        period,
        max(timestamp) as timestamp,
        sum(n_rows)::bigint as n_names,
        {{ correlation(
            'sum(n_rows)', 'sum(sum_x)', 'sum(sum_y)', 'sum(sum_xx)', 'sum(sum_yy)', 'sum(sum_xy)'
        ) }} as spearman
    from {{ ref('rank_sums') }}
    group by signal_id, label, period
),

floors as (
    select
        *,
        coalesce(
            setting('min_obs')::integer,
            greatest(floor(median(n_names) over (partition by signal_id, label))::integer // 2, 3)
        ) as min_obs
    from periods
)

select
    pairs.signal,
    floors.*,
    case when floors.n_names >= floors.min_obs then floors.spearman end as ic
from floors
inner join {{ ref('signal_labels') }} as pairs
    on floors.signal_id = pairs.signal_id and floors.label = pairs.label

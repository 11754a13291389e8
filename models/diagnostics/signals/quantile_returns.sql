{{ config(materialized='view') }}

select
    pairs.signal,
    sums.signal_id,
    sums.label,
    sums.period,
    max(sums.timestamp) over (partition by sums.signal_id, sums.label, sums.period) as timestamp,
    sums.quintile,
    sums.n_rows,
    sums.sum_value / sums.n_rows as mean_value,
    sums.weighted_value
from {{ ref('rank_sums') }} as sums
inner join {{ ref('signal_labels') }} as pairs
    on sums.signal_id = pairs.signal_id and sums.label = pairs.label

select
    pairs.signal,
    sums.label,
    sums.quintile,
    sum(sums.n_rows)::bigint as n_rows,
    {{ exact_sum('sums.sum_value') }} / sum(sums.n_rows) as mean_value
from {{ ref('rank_sums') }} as sums
inner join {{ ref('signal_labels') }} as pairs
    on sums.signal_id = pairs.signal_id and sums.label = pairs.label
group by all

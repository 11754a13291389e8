with ranked as (
    select
        signal_id,
        label,
        bar,
        timestamp,
        value,
        {{ doubled_rank('by_signal') }} as x,
        {{ doubled_rank('by_label') }} as y,
        count(*) over (partition by signal_id, label, bar) as n
    from {{ ref('scored_pairs') }}
    window
        by_signal as (partition by signal_id, label, bar order by signal_value),
        by_label as (partition by signal_id, label, bar order by value)
)

select
    signal_id,
    label,
    bar,
    max(timestamp) as timestamp,
    -- By the middle of the rank, so that tied signals share a quintile.
    (1 + 5 * (x - 1) // (2 * n))::integer as quintile,
    count(*) as n_rows,
    {{ exact_sum('value') }} as sum_value,
    sum(x) as sum_x,
    sum(y) as sum_y,
    sum(x * x) as sum_xx,
    sum(y * y) as sum_yy,
    sum(x * y) as sum_xy
from ranked
group by signal_id, label, bar, quintile

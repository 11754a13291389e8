-- The built-in baseline is left out of a large study, where it would add a tenth to every build.
with scored as (
    select * from {{ ref('signal_labels') }}
    where signal_id > 0 or n_rows <= 200000
),

ranked as (
    select
        signal_id,
        label,
        symbol,
        period,
        count(*) over (partition by signal_id, label, symbol) + 1 as middle,
        {{ doubled_rank('by_signal') }} - middle as x,
        {{ doubled_rank('by_label') }} - middle as y
    from {{ ref('ranked_pairs') }}
    semi join scored using (signal_id, label)
    window
        by_signal as (partition by signal_id, label, symbol order by signal_value),
        by_label as (partition by signal_id, label, symbol order by value)
),

histories as (
    select
        signal_id,
        label,
        symbol,
        sum(x * y) / sqrt(nullif(sum(x * x)::double * sum(y * y), 0)) as ic,
        list(x * y order by period) as products
    from ranked
    group by signal_id, label, symbol
)

select
    scored.signal,
    scored.longest_window,
    histories.* exclude (signal_id)
from histories
inner join scored using (signal_id, label)

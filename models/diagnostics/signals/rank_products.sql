-- The built-in baseline is left out of a large study, where it would add a tenth to every build.
with ranked as (
    select
        pairs.signal,
        pairs.label,
        pairs.longest_window,
        ranked.symbol,
        ranked.period,
        count(*) over (partition by ranked.signal_id, ranked.label, ranked.symbol) + 1 as middle,
        {{ doubled_rank('by_signal') }} - middle as x,
        {{ doubled_rank('by_label') }} - middle as y
    from {{ ref('ranked_pairs') }} as ranked
    inner join {{ ref('signal_labels') }} as pairs
        on
            ranked.signal_id = pairs.signal_id and ranked.label = pairs.label
            and (pairs.signal_id > 0 or pairs.n_rows <= 200000)
    window
        by_signal as (
            partition by ranked.signal_id, ranked.label, ranked.symbol order by signal_value
        ),
        by_label as (partition by ranked.signal_id, ranked.label, ranked.symbol order by value)
)

select
    signal,
    label,
    symbol,
    longest_window,
    sum(x * y) / sqrt(nullif(sum(x * x)::double * sum(y * y), 0)) as ic,
    list(x * y order by period) as products
from ranked
group by signal, label, symbol, longest_window

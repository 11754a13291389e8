with scored as (
    select
        *,
        label in (select label from {{ ref('baseline_values') }}) as has_own_baseline
    from {{ ref('signal_labels') }}
    where not is_baseline
),

both_signals as (
    select
        ranked.* replace (
            if(scored.has_own_baseline, chosen.signal_value, ranked.baseline_signal)
                as baseline_signal
        )
    from {{ ref('ranked_pairs') }} as ranked
    inner join scored on ranked.signal_id = scored.signal_id and ranked.label = scored.label
    left join {{ ref('baseline_values') }} as chosen
        on
            ranked.label = chosen.label
            and ranked.symbol = chosen.symbol
            and ranked.period = chosen.period
),

-- Both ICs are taken on the rows that have both signals, so a period that loses one is ranked anew.
short_periods as (
    select distinct
        pair,
        period
    from both_signals
    where baseline_signal is null
),

shared as (
    select
        pair,
        period,
        baseline_signal,
        {{ doubled_rank('(partition by pair, period order by x)') }} as x,
        {{ doubled_rank('(partition by pair, period order by y)') }} as y
    from both_signals
    semi join short_periods using (pair, period)
    where baseline_signal is not null

    union all
    select
        pair,
        period,
        baseline_signal,
        x,
        y
    from both_signals
    anti join short_periods using (pair, period)
),

pairs as (
    select distinct
        pair,
        signal_id,
        label
    from {{ ref('ranked_pairs') }}
),

ranked as (
    select
        *,
        {{ doubled_rank('(partition by pair, period order by baseline_signal)') }} as b
    from shared
)

select
    pairs.signal_id,
    pairs.label,
    ranked.period,
    count(*) as n_names,
    {{ rank_correlation('x', 'y') }} - {{ rank_correlation('b', 'y') }} as lead
from ranked
inner join pairs on ranked.pair = pairs.pair
group by pairs.signal_id, pairs.label, ranked.period

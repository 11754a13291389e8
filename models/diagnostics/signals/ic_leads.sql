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

-- Both ICs are taken on the rows that have both signals.
ranked as (
    select
        signal_id,
        label,
        period,
    {% for name, column in [('x', 'x'), ('y', 'y'), ('b', 'baseline_signal')] -%}
        {{ doubled_rank('(partition by signal_id, label, period order by ' ~ column ~ ')') }}
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from both_signals
    where baseline_signal is not null
)

select
    signal_id,
    label,
    period,
    count(*) as n_names,
    {{ rank_correlation('x', 'y') }} - {{ rank_correlation('b', 'y') }} as lead
from ranked
group by signal_id, label, period

with years as (
    select
        signal,
        label,
        sum(n_periods * mean_ic) / sum(n_periods) as mean_ic
    from {{ ref('ic_by_year') }}
    where n_periods > 0
    group by signal, label
),

-- A missing row before its name's first value, found by looking for one.
firsts as (
    select
        label,
        symbol,
        min(timestamp) as timestamp
    from {{ ref('labels') }}
    where value is not null
    group by label, symbol
)

select 'ic_by_year' as summary
from years
inner join {{ ref('ic_summary') }} as ics on years.signal = ics.signal and years.label = ics.label
where abs(years.mean_ic - ics.mean_ic) > 1e-9

union all

select 'label_gaps' as summary
from {{ ref('labels') }} as labels
inner join firsts on labels.label = firsts.label and labels.symbol = firsts.symbol
where labels.value is null and labels.timestamp < firsts.timestamp
having
    count(*) <> (
        select coalesce(sum(gaps.n_rows), 0) from {{ ref('label_gaps') }} as gaps
        where gaps.place = 'leading'
    )

{% if has_study('options') %}
    union all
    select 'break_even_spreads' as summary
    from {{ ref('break_even_spreads') }}
    where spread_quintile is not null
    qualify
        mean_signal_spread
        < lag(mean_signal_spread) over (partition by label order by spread_quintile) - 1e-12
{% endif %}

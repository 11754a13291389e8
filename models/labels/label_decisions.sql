with periods as (
    select distinct
        labels.label,
        definitions.form,
        labels.period,
        labels.decision_date
    from {{ ref('labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
)

select
    periods.label,
    periods.period,
    periods.decision_date,
    coalesce(
        previous.timestamp,
        if(periods.form = 'monthly', date_trunc('month', periods.decision_date)::date - 1, null),
        periods.decision_date - 1
    ) as previous_decision,
    -- Monthly keys match by month, so that business and calendar month ends meet.
    if(
        periods.form = 'monthly',
        make_date((periods.period - 1) // 12, (periods.period - 1) % 12 + 1, 1),
        periods.decision_date
    ) as first_key,
    if(periods.form = 'monthly', last_day(first_key), first_key) as last_key
from periods
left join {{ ref('signal_days') }} as previous
    on periods.form = previous.form and periods.period - 1 = previous.period and previous.is_signal

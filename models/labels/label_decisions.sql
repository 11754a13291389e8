with dated as (
    select
        labels.label,
        definitions.form,
        labels.period,
        labels.decision_date,
        max(labels.timestamp) as timestamp
    from {{ ref('labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    group by all
),

-- A price from the middle of a month opens its window then, and not at the month's end.
periods as (
    select
        * replace (if(
            form = 'monthly' and median(day(timestamp)) over (partition by label) between 5 and 22,
            least(decision_date, timestamp),
            decision_date
        ) as decision_date)
    from dated
)

select
    periods.label,
    periods.period,
    periods.decision_date,
    coalesce(
        previous.timestamp,
        if(periods.form = 'monthly', before.decision_date, null),
        if(periods.form = 'monthly', date_trunc('month', periods.decision_date)::date - 1, null),
        periods.decision_date - 1
    ) as previous_decision,
    -- Monthly keys match by month, so that business and calendar month ends meet.
    if(
        periods.form = 'monthly',
        make_date((periods.period - 1) // 12, (periods.period - 1) % 12 + 1, 1),
        periods.decision_date
    ) as first_key,
    -- Only a paired row is decided before its own month.
    if(periods.decision_date < first_key, last_day(first_key), periods.decision_date) as last_key
from periods
left join periods as before on periods.label = before.label and periods.period - 1 = before.period
left join {{ ref('signal_days') }} as previous
    on periods.form = previous.form and periods.period - 1 = previous.period and previous.is_signal

{{ config(tags='options') }}

with paths as (
    select
        marks.*,
        definitions.entry_lag,
        first(marks.worth)
            over (partition by marks.label, marks.trade_id order by marks.bar)
            as cost,
        case
            when
                marks.worth >= cost + (definitions.take_profit - 1e-9) * abs(cost)
                then 'take_profit'
            when marks.worth <= cost - (definitions.stop_loss - 1e-9) * abs(cost) then 'stop_loss'
        end as reason
    from {{ ref('sampled_marks') }} as marks
    inner join {{ source('input', 'label_definitions') }} as definitions
        on marks.label = definitions.label
),

ends as (
    select
        labels.label,
        labels.trade_id,
        labels.exit_reason,
        labels.label_end = labels.scheduled_end as is_on_schedule,
        max(paths.bar) as exit_bar,
        min((paths.bar + paths.entry_lag, paths.reason))
        filter (paths.reason is not null and paths.timestamp < labels.scheduled_end)
            as first_trigger
    from {{ ref('option_labels') }} as labels
    inner join paths on labels.label = paths.label and labels.trade_id = paths.trade_id
    group by all
)

select *
from ends
where
    (exit_bar, exit_reason::varchar)
    is distinct from coalesce(first_trigger, (if(is_on_schedule, exit_bar, null), 'scheduled'))

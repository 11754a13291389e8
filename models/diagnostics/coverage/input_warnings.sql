{{ config(materialized='ephemeral') }}

with last_rate as (
    select max(timestamp) as timestamp
    from {{ source('input', 'rates') }}
    where {{ observed('rate') }} is not null
)

select
    study,
    'rows_left_out' as kind,
    format(
        '{:,} rows of {} {}, and were left out.{}',
        n_rows,
        input,
        case reason
            when 'non_standard' then 'are marked as adjusted or non-standard contracts'
            when 'not_an_option' then 'have neither a strike nor a type, as futures do'
            when 'closure' then 'were to expire during a closure, beside those of the day before'
            else 'are dated on days when ' || setting('calendar') || ' was closed'
        end,
        if(
            input = 'firms' and has_column('firms.ret'),
            ' No label includes their returns: build each exchange on its own calendar.',
            ''
        )
    ) as message
from {{ ref('input_rows') }}
where
    reason in ('non_standard', 'not_an_option', 'closure')
    or (input, reason) = ('firms', 'closed_day')

union all

select
    studies.study,
    'files_passed_over' as kind,
    format(
        '{:,} files of {} are not data, and were passed over: {}.',
        count(*), files.input, array_to_string(min(parse_filename(files.file), 10), ', ')
    ) as message
from {{ source('input', 'files') }} as files
inner join {{ source('input', 'studies') }} as studies
    on {{ is_input_of('files.input', 'studies.study') }}
where files.n_rows is null
group by studies.study, files.input

union all

select
    studies.study,
    'columns_in_some_files' as kind,
    format(
        'Only some files of {} have {}. In others, such as {}, each counts as blank.',
        lacking.input,
        string_agg(ltrim(lacking.name, '_'), ', ' order by lacking.name),
        min(parse_filename(lacking.file))
    ) as message
from {{ source('input', 'columns_lacking') }} as lacking
inner join {{ source('input', 'studies') }} as studies
    on {{ is_input_of('lacking.input', 'studies.study') }}
group by studies.study, lacking.input

union all

select
    studies.study,
    'high_rates' as kind,
    format(
        'rates reaches {:g}, which is read as {:g}% a year. If it is in percent, divide it by '
        || '100: for a file, set rate: 0.01 in rates_scales.',
        max(rates.rate), 100 * max(rates.rate)
    ) as message
from {{ ref('daily_rates') }} as rates
cross join {{ source('input', 'studies') }} as studies
where rates.rate between 0.15 and 1
group by studies.study

union all

select
    definitions.study,
    'rates_end_early' as kind,
    format(
        'rates ends on {}, so its last rate stands for every decision up to {}.',
        last_rate.timestamp, max(decisions.decision_date)
    ) as message
from {{ ref('label_decisions') }} as decisions
inner join {{ source('input', 'label_definitions') }} as definitions
    on
        decisions.label = definitions.label
        and (definitions.financing or definitions.benchmark = 'risk_free')
cross join last_rate
where decisions.decision_date > last_rate.timestamp + interval 3 month
group by definitions.study, last_rate.timestamp

with windows as (
    select
        label,
        min(window_length) as shortest,
        max(window_length) as longest
    from (
        select * from {{ ref('label_windows') }}
        qualify n_development_rows > 0 or sum(n_development_rows) over (partition by label) = 0
    )
    group by label
)

select
    definitions.* exclude (horizon),
    if(
        definitions.study = 'firms',
        if(
            {{ is_daily() }},
            if(definitions.entry_lag = 1, 'the next session''s close', 'the session''s close'),
            'the month''s end before the return''s month'
        ),
        format(
            '{} {} at the {} session''s mid',
            definitions.side, definitions.structure, if(definitions.entry_lag = 1, 'next', 'same')
        )
    ) as anchor,
    case
        when definitions.study = 'firms' then 'the end of the window, or of the firm''s returns'
        when definitions.exit_rule = 'expiry' then 'settlement at intrinsic value'
        else 'the mid of the same contract'
    end as exit,
    coalesce(
        definitions.horizon,
        definitions.exit_sessions,
        round(summary.median_window)::integer
    ) as length,
    length as horizon,
    if(windows.shortest = windows.longest, 'fixed at ', 'from ' || windows.shortest || ' to ')
    || windows.longest || case
        when definitions.form <> 'monthly' then ' sessions'
        else if(windows.longest = 1, ' month', ' months')
    end as resolution,
    length - 1 as overlap,
    summary.mean as base_rate,
    summary.share_positive,
    studies.buffer,
    meanings.definition,
    meanings.unit,
    null::varchar as digest
from {{ source('input', 'label_definitions') }} as definitions
inner join {{ source('input', 'studies') }} as studies on definitions.study = studies.study
inner join {{ ref('label_summary') }} as summary on definitions.label = summary.label
inner join {{ ref('label_meanings') }} as meanings on definitions.label = meanings.label
left join windows on definitions.label = windows.label

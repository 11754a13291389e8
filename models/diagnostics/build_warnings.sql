select
    definitions.study,
    'look_ahead' as kind,
    format(
        '{} has a mean IC of {:.2f} against {}: look for look-ahead in it.',
        ics.signal, ics.mean_ic, ics.label
    ) as message
from {{ ref('ic_summary') }} as ics
inner join {{ source('input', 'label_definitions') }} as definitions
    on ics.label = definitions.label
where abs(ics.mean_ic) > 0.5

union all

select
    pairs.study,
    'few_periods' as kind,
    format(
        'The ICs of {} span fewer than two holding windows, so their p-values mean little.',
        string_agg(distinct ics.label, ', ' order by ics.label)
    ) as message
from {{ ref('ic_summary') }} as ics
inner join
    {{ ref('signal_labels') }} as pairs
    on ics.signal = pairs.signal and ics.label = pairs.label
where ics.p_value is not null and ics.n_periods < 2 * pairs.longest_window
group by pairs.study

union all

select * from {{ ref('fold_warnings') }}

union all

select * from {{ ref('input_warnings') }}

union all

select
    definitions.study,
    'no_statistics' as kind,
    format(
        'Statistics are missing for {}: {}.{}',
        string_agg(summary.label, ', ' order by summary.label), summary.null_reason,
        coalesce(' Development rows end before ' || setting('holdout_start') || '.', '')
    ) as message
from {{ ref('label_summary') }} as summary
inner join {{ source('input', 'label_definitions') }} as definitions
    on summary.label = definitions.label
where summary.null_reason is not null
group by definitions.study, summary.null_reason

{% if has_study('options') %}
    union all
    select
        'options' as study,
        kind,
        message
    from {{ ref('option_warnings') }}
{% endif %}

{% if has_study('firms') %}
    union all
    select
        'firms' as study,
        'alignment_unchecked' as kind,
        format(
            'return_timing: {} could not be checked: that takes ST_REV and 30 development pairs '
            || 'of adjacent months.',
            setting('return_timing')
        ) as message
    from {{ ref('alignment') }}
    having count(is_carried) filter (month_offset = -1) = 0 and not {{ is_daily() }}

    union all
    select
        'firms' as study,
        'assumed_delistings' as kind,
        format(
            '{:,} performance delistings have no return, and earn missing_delisting_return, {}.',
            count(*), setting('missing_delisting_return')
        ) as message
    from {{ ref('firm_periods') }}
    where is_delisting_assumed
    having count(*) > 0

    union all
    select
        'firms' as study,
        'impossible_returns' as kind,
        format(
            '{:,} returns are below -100%, and count as missing: {}.',
            count(*), {{ first_few("concat_ws(' ', symbol, timestamp, ret_as_given)") }}
        ) as message
    from {{ ref('firm_periods') }}
    where ret_as_given < {{ lowest_return() }}
    having count(*) > 0

    union all
    select
        'firms' as study,
        'negative_sizes' as kind,
        format(
            '{:,} rows have a size below 0, such as {}, and get no weight. CRSP negates a price '
            || 'that is a bid-ask average: take abs() in firms_sql.',
            count(*), {{ first_few("concat_ws(' ', symbol, timestamp)") }}
        ) as message
    from {{ ref('stg_firms') }}
    where {{ observed('__size') }} < 0
    having count(*) > 0
{% endif %}

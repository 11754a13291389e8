{{ config(tags='firms') }}

-- A stock cannot lose much more than everything, so many such returns mean percent.
with problems as (
    select
        format(
            'firms: {:,} of {:,} returns in {} are below -110%, such as {}. If ret is in percent, '
            || 'set ret: 0.01 in firms_scales.',
            count(*) filter (ret_as_given < -1.1), count(ret_as_given), setting('firms'),
            {{ first_few(
                "if(ret_as_given < -1.1, concat_ws(' ', symbol, timestamp, ret_as_given), null)"
            ) }}
        ) as message
    from {{ ref('firm_periods') }}
    having count(*) filter (ret_as_given < -1.1) > 0.02 * count(ret_as_given)

    union all
    select
        format(
            'firms: {} has returns beyond a million times the price, such as {}. Correct or blank '
            || 'them, and check the mapping of ret in firms_columns.',
            setting('firms'), {{ first_few("concat_ws(' ', symbol, timestamp, ret)") }}
        ) as message
    from {{ ref('firm_periods') }}
    where greatest(ret, ret_as_given) > 1e6
    having count(*) > 0

    union all
    select format('firms: no row of {} lies between start_date and end_date.', setting('firms'))
    from {{ ref('firm_periods') }}
    having count(*) = 0

    union all
    select
        format(
            'firms: {:,} rows of {} are dated on days when {} was closed, so the dates look '
            || 'shifted. Correct them in firms_sql, or check calendar and frequency.',
            sum(n_rows) filter (reason = 'closed_day')::bigint,
            setting('firms'),
            setting('calendar')
        ) as message
    from {{ ref('input_rows') }}
    where input = 'firms' and reason in ('closed_day', 'used')
    having sum(n_rows) filter (reason = 'closed_day') >= sum(n_rows) / 10
)

{{ refuse('problems') }}

{{ config(tags='firms') }}

with measured as (
    select
        list(month_offset order by month_offset) filter (is_carried) as carried,
        string_agg(
            format('{:+.2f} at {:+d}', rank_correlation, month_offset), ', ' order by month_offset
        ) as correlations
    from {{ ref('alignment') }}
    having bool_or(is_carried <> (month_offset = -1) and month_offset >= -1)
),

problems as (
    select
        format(
            'firms: {} is not aligned as return_timing: {} says. The rank correlation of ST_REV '
            || 'with the label, by months apart, is {}; it must exceed 0.5 at -1 alone. {}',
            setting('firms'), setting('return_timing'), correlations,
            case
                when setting('return_timing') <> 'same_month' and carried = [0]
                    then 'The characteristics hold the label: set return_timing: same_month.'
                when setting('return_timing') = 'same_month' and carried = [-2]
                    then 'The return was shifted twice: set return_timing: paired (or forward).'
                else
                    'No return_timing fits. If ST_REV is not the last known month''s return, '
                    || 'set ST_REV: null in firms_columns.'
            end
        ) as message
    from measured
)

{{ refuse('problems') }}

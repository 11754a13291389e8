with outside_dates as (
    {% for input in ['chain', 'bars', 'firms'] %}
        select
            '{{ input }}' as input,
            count(*) as n_rows
        from {{ source('input', input) }}
        where not ({{ is_in_date_range('date' if input == 'chain' else 'timestamp') }})
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

counts as (
    select * from {{ source('input', 'rows_left_out') }}

    union all
    select
        input,
        'outside_dates' as reason,
        n_rows
    from outside_dates

    union all
    select
        'signals' as input,
        'used' as reason,
        count(*) as n_rows
    from {{ source('input', 'signals') }}

    union all
    select
        'rates' as input,
        'used' as reason,
        count(*) as n_rows
    from {{ source('input', 'rates') }}

    {% if has_study('options') %}
        union all
        select
            'chain' as input,
            'non_standard' as reason,
            count(*) as n_rows
        from {{ source('input', 'chain') }}
        where {{ is_in_date_range('date') }} and {{ is_non_standard() }}

        -- A row with a call and a put is staged as two.
        union all
        select
            input,
            case
                when bar is null then 'closed_day'
                when is_dropped then 'max_symbols'
                else 'used'
            end as reason,
            n_rows // if(input = 'chain' and setting('is_wide'), 2, 1) as n_rows
        from {{ ref('input_days') }}
    {% endif %}

    {% if has_study('firms') %}
        union all
        select
            'firms' as input,
            'max_symbols' as reason,
            count(*) as n_rows
        from {{ source('input', 'firms') }} as firms
        semi join {{ ref('dropped_symbols') }} as dropped
            on firms.symbol = dropped.symbol and dropped.input = 'firms'
        where {{ is_in_date_range('firms.timestamp') }}

        union all
        select
            'firms' as input,
            'used' as reason,
            count(*) as n_rows
        from {{ ref('firm_periods') }}

        union all
        select
            'firms' as input,
            'closed_day' as reason,
            count(*) as n_rows
        from {{ ref('stg_firms') }}
        anti join {{ ref('sessions') }} using (timestamp)
        where {{ is_daily() }}
    {% endif %}
)

select
    studies.study,
    counts.input,
    counts.reason,
    sum(counts.n_rows)::bigint as n_rows
from counts
inner join {{ source('input', 'studies') }} as studies
    on {{ is_input_of('counts.input', 'studies.study') }}
where counts.n_rows <> 0
group by all

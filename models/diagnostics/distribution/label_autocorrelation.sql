with lags as (
    select
        definitions.label,
        coalesce(
            max(periods.longest_window) over (partition by definitions.study, definitions.form), 0
        )
            as longest,
        -- Past a dozen, a firm label is read only halfway through its window and around its end.
        if(
            definitions.study = 'firms',
            list_distinct(generate_series(1, 12) || list_filter(
                [periods.longest_window // 2, periods.longest_window - 1, periods.longest_window],
                lambda lag: lag > 12
            )),
            generate_series(1, longest + 4)
        ) as lags
    from {{ source('input', 'label_definitions') }} as definitions
    inner join {{ ref('label_periods') }} as periods on definitions.label = periods.label
),

wanted as (
    select
        label,
        unnest(lags) as lag
    from lags
),

-- One integer places a row in its name's history, so that a lag is a join on a single key.
-- Deviations are measured in ranges, so that their products sum exactly.
series as not materialized (
    select
        development.label,
        spans.name_id * 1000000 + development.period as place,
        (development.value - spans.development_mean) / nullif(spans.widest_range, 0) as z,
        {{ fixed_point('z') }} as x,
        {{ fixed_point('z * z') }} as xx
    from {{ ref('development') }} as development
    inner join {{ ref('name_spans') }} as spans
        on development.label = spans.label and development.symbol = spans.symbol
),

shifted as (
    select
        series.*,
        unnest(lags.lags) as lag
    from series
    inner join lags on series.label = lags.label
),

sums as (
    select
        earlier.label,
        earlier.lag,
        count(*) as n,
        sum(earlier.x) / 2 ** 60 as x,
        sum(later.x) / 2 ** 60 as y,
        sum(earlier.xx) / 2 ** 60 as xx,
        sum(later.xx) / 2 ** 60 as yy,
        sum({{ fixed_point('earlier.z * later.z') }}) / 2 ** 60 as xy
    from shifted as earlier
    inner join series as later on earlier.place + earlier.lag = later.place
    group by earlier.label, earlier.lag
)

select
    wanted.label,
    wanted.lag,
    case when sums.n > 1 then {{ correlation('n', 'x', 'y', 'xx', 'yy', 'xy') }} end
        as autocorrelation,
    coalesce(sums.n, 0) as n_pairs
from wanted
left join sums on wanted.label = sums.label and wanted.lag = sums.lag

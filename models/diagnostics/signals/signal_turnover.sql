{{ config(meta={'split_by': 'ranked_pairs.period'}) }}

with before as (
    select * replace (period + 1 as period) from {{ ref('ranked_pairs') }}
),

names as (
    select
        today.signal_id,
        today.label,
        today.period,
        today.quintile,
        max(today.timestamp) as timestamp,
        count(*) as n_rows,
        count(case when today.quintile = before.quintile then 1 end) as n_stayed,
        count(before.x) as n_both,
        {{ rank_sums('(today.x + 0 * before.x)', 'before.x') }}
    from {{ ref('ranked_pairs') }} as today
    left join before
        on
            today.pair = before.pair and today.period = before.period
            and today.symbol = before.symbol
    group by today.signal_id, today.label, today.period, today.quintile
)

select
    pairs.signal,
    names.signal_id,
    names.label,
    names.period,
    max(names.timestamp) over of_period as timestamp,
    names.quintile,
    1 - names.n_stayed / names.n_rows as turnover,
    {{ correlation(
        'sum(n_both) over of_period', 'sum(sum_x) over of_period', 'sum(sum_y) over of_period',
        'sum(sum_xx) over of_period', 'sum(sum_yy) over of_period', 'sum(sum_xy) over of_period'
    ) }} as rank_autocorrelation
from names
semi join {{ ref('ic_series') }} as previous
    on
        names.signal_id = previous.signal_id and names.label = previous.label
        and names.period - 1 = previous.period
inner join {{ ref('signal_labels') }} as pairs
    on names.signal_id = pairs.signal_id and names.label = pairs.label
window of_period as (partition by names.signal_id, names.label, names.period)

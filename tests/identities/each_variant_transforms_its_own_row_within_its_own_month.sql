{{ config(enabled=has_study('firms')) }}

-- Checked by counting, not by sorting: a bound at index k has at most k returns beyond it, and
-- more than k at or beyond it.
with variants as (
    select
        row_id,
        any_value(bar) as bar,
        max(case when label = 'fwd_ret_1m' then value end) as ret,
        max(case when label = 'fwd_ret_1m_win' then value end) as clipped,
        max(case when label = 'fwd_class_1m' then value end) as class
    from {{ ref('firm_labels') }}
    where value is not null
    group by row_id
),

months as (
    select
        bar,
        min(clipped) as low,
        max(clipped) as high,
        median(ret) as middle,
        setting('winsor_quantile')::decimal(10, 9) * (count(*) - 1) as index
    from variants
    group by bar
)

select variants.bar
from variants
inner join months on variants.bar = months.bar
group by variants.bar, months.index
having
    bool_or(variants.clipped <> least(greatest(variants.ret, months.low), months.high))
    or count(variants.clipped) < count(*)
    or bool_or(variants.class is distinct from (variants.ret > months.middle)::integer)
    or count(*) filter (variants.ret < months.low) > floor(months.index + 0.5)
    or count(*) filter (variants.ret <= months.low) <= floor(months.index + 0.5)
    or count(*) filter (variants.ret > months.high) > ceil(months.index - 0.5)
    or count(*) filter (variants.ret >= months.high) <= ceil(months.index - 0.5)

-- Clipping and halving are checked by counting, not by sorting: a bound at index k has at most k
-- values beyond it, and more than k at or beyond it.
with pairs as materialized (
    select
        raw.label,
        raw.bar,
        definitions.transform,
        definitions.classes,
        raw.value as given,
        labels.value
    from {{ ref('labels') }} as labels
    inner join (
        {{ ref('raw_outcomes') }} as raw
        inner join {{ source('input', 'label_definitions') }} as definitions
            on raw.label = definitions.label and definitions.transform <> 'none'
    ) on labels.label = raw.label and labels.row_id = raw.row_id
    where labels.value is not null
),

sections as (
    select
        label,
        bar,
        min(value) as low,
        max(value) as high,
        median(case when transform = 'class' then given end) as middle,
        setting('winsor_quantile')::decimal(10, 9) * (count(*) - 1) as index
    from pairs
    group by label, bar
)

select
    pairs.label,
    pairs.bar
from pairs
inner join sections on pairs.label = sections.label and pairs.bar = sections.bar
group by pairs.label, pairs.bar, pairs.transform, pairs.classes, sections.index
having
    case pairs.transform
        when 'winsor'
            then
                bool_or(pairs.value <> least(greatest(pairs.given, sections.low), sections.high))
                or count(*) filter (pairs.given < sections.low) > floor(sections.index + 0.5)
                or count(*) filter (pairs.given <= sections.low) <= floor(sections.index + 0.5)
                or count(*) filter (pairs.given > sections.high) > ceil(sections.index - 0.5)
                or count(*) filter (pairs.given >= sections.high) <= ceil(sections.index - 0.5)
        when 'class'
            then
                pairs.classes = 2
                and bool_or(pairs.value <> (pairs.given > sections.middle)::integer)
        when 'rank' then abs(avg(pairs.value)) > 1e-9
        else abs(sum(pairs.value * pairs.value) / (count(*) - 1) - 1) > 1e-3
    end

union all

select
    label,
    bar
from pairs
where transform in ('rank', 'zscore') or classes > 2
qualify value < lag(value) over (partition by label, bar order by given asc, value desc)

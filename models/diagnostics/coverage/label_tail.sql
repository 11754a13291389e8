-- Options count back from the end of the panel, firms from the end of each firm's history.
with ends as (
    select
        spans.label,
        spans.symbol,
        if(
            definitions.study = 'firms',
            spans.last_bar,
            max(spans.last_bar) over (partition by definitions.study)
        ) as last_bar,
        if(
            definitions.study = 'firms',
            11 + definitions.horizon,
            greatest(setting('max_dte'), definitions.max_dte) + 5
        ) as depth
    from {{ ref('name_spans') }} as spans
    inner join {{ source('input', 'label_definitions') }} as definitions
        on spans.label = definitions.label
)

select
    labels.label,
    ends.last_bar - labels.bar as bars_from_end,
    count(*) as n_rows,
    count(labels.value) / count(*) as share_labelled
from {{ ref('labels') }} as labels
inner join ends on labels.label = ends.label and labels.symbol = ends.symbol
where labels.bar >= ends.last_bar - ends.depth
group by all

select
    labels.label,
    labels.symbol,
    case
        when labels.bar < spans.first_labelled_bar then 'leading'
        when labels.bar < spans.last_labelled_bar then 'interior'
        else 'trailing'
    end as place,
    labels.missing_cause,
    count(*) as n_rows
from {{ ref('labels') }} as labels
inner join {{ ref('name_spans') }} as spans
    on labels.label = spans.label and labels.symbol = spans.symbol
where labels.value is null
group by all

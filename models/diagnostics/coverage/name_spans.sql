select
    label,
    symbol,
    max(bar) as last_bar,
    min(bar) filter (value is not null) as first_labelled_bar,
    max(bar) filter (value is not null) as last_labelled_bar
from {{ ref('labels') }}
group by label, symbol

select
    row_number() over () as name_id,
    label,
    symbol,
    max(bar) as last_bar,
    min(bar) filter (value is not null) as first_labelled_bar,
    max(bar) filter (value is not null) as last_labelled_bar,
    {{ exact_mean('case when not is_holdout then value end') }} as development_mean,
    max(max(case when not is_holdout then value end) - min(case when not is_holdout then value end))
        over (partition by label) as widest_range
from {{ ref('labels') }}
group by label, symbol

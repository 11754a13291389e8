select
    label,
    symbol,
    bar
from {{ ref('labels') }}
group by label, symbol, bar
having count(*) > 1

{{ config(enabled=has_study('options')) }}

-- Most quotes can be marked alone. These few need the opposite right, or came twice.
select
    strike_id,
    timestamp,
    count(*) > 2 or sum(is_call::integer) = 2 or sum(is_call::integer) = 0 and count(*) = 2
        as has_duplicates
from {{ ref('clean_quotes') }}
group by strike_id, timestamp
having has_duplicates or bool_or(is_held and (coalesce(delta, 0) = 0 or spot is null))

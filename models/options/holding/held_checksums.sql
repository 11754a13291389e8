{{ config(enabled=has_study('options')) }}

-- Each value is weighted by its day and right, so that no change to one quote goes unseen.
with sums as (
    select
        strike_id,
    {% for name in ['bid', 'ask', 'delta', 'spot'] -%}
        sum(
            try_cast({{ name }} * 1e8 as bigint) % 1000000007
            * (2 * (timestamp - date '1900-01-01') + is_call::integer)
        ) % 1000000000000037 as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('held_quotes') }}
    group by strike_id
)

select
    held.symbol,
    held.root,
    held.expiration,
    held.strike,
    sums.* exclude (strike_id)
from sums
inner join {{ ref('held_strikes') }} as held on sums.strike_id = held.strike_id

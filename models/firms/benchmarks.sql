{{ config(enabled=has_study('firms')) }}

with members as (
    select
        definitions.label,
        returns.bar,
        if(definitions.benchmark = 'group', returns.peer_group, '') as peer_group,
        returns.ret,
        if(definitions.value_weighted, returns.size, 1) as size
    from {{ ref('firm_returns') }} as returns
    inner join {{ source('input', 'label_definitions') }} as definitions
        on
            returns.window_id = definitions.window_id
            and definitions.benchmark in ('market', 'group')
    where returns.ret is not null
),

-- Sizes are taken as shares of the largest, so that any unit fits the exact sums.
weighted as (
    select
        *,
        size / max(size) over (partition by label, bar, peer_group) as share
    from members
    where size is not null and peer_group is not null
)

select
    label,
    bar,
    peer_group,
    if(
        min(ret) = max(ret), min(ret), {{ exact_sum('share * ret') }} / {{ exact_sum('share') }}
    ) as ret
from weighted
group by label, bar, peer_group

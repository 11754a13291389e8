{{ config(tags='options') }}

with reasons as (
    select
        structure,
    {% for reason in ['no_expiration_in_range', 'no_greeks', 'no_eligible_contract'] -%}
        coalesce(sum(n_sessions) filter (reason = '{{ reason }}'), 0)::bigint
            as {{ reason }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ source('input', 'structures') }}
    anti join {{ ref('selections') }} using (structure_id)
    left join {{ ref('untraded_sessions') }} using (structure)
    group by structure
),

problems as (
    select
        format(
            'No trade was selected: no {} is eligible in {}. Of the days on which a symbol '
            || 'could trade, {:,} have no expiration in range (dte, min_dte, max_dte); '
            || '{:,} have no '
            || 'deltas{}; and {:,} have no contract with a bid and a narrow spread (min_bid, '
            || 'max_spread) near its target (delta_tolerance). '
            || 'Deltas must be decimals, and strikes in the stock''s unit: if a preset divides '
            || 'them by 1000 and should not, set strike: 1 in chain_scales.',
            structure, setting('chain'), no_expiration_in_range, no_greeks,
            if(setting('method') = 'book', ', which method: book does not derive', ''),
            no_eligible_contract
        ) as message
    from reasons
)

{{ refuse('problems') }}

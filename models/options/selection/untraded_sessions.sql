{{ config(enabled=has_study('options')) }}

with untraded as (
    select
        structures.structure_id,
        structures.structure,
        days.symbol,
        days.bar
    from {{ ref('chain_days') }} as days
    inner join {{ ref('signal_days') }} as formed on days.bar = formed.bar and formed.is_signal
    inner join {{ source('input', 'structures') }} as structures on formed.form = structures.form
    anti join {{ ref('selections') }} as selections
        on
            structures.structure_id = selections.structure_id
            and days.symbol = selections.symbol and days.bar = selections.signal_bar
    where not days.is_dropped
),

choices as (
    select choices.*
    from {{ ref('expiration_choices') }} as choices
    semi join untraded using (structure_id, symbol, bar)
),

-- Some liquid quotes have no delta, given or derived, and none near a leg's target has one.
without_greeks as (
    select choice_id
    from {{ ref('candidates') }}
    semi join (
        choices semi join {{ ref('candidate_deltas') }} using (listing_id)
    ) using (choice_id)
    where rule in ('pair', 'delta')
    group by choice_id
    having count(signal_delta) = 0
),

listed as (
    select
        choices.structure_id,
        choices.symbol,
        choices.bar,
        count(without_greeks.choice_id) > 0 as lacks_greeks
    from choices
    left join without_greeks on choices.choice_id = without_greeks.choice_id
    group by all
)

select
    untraded.structure,
    untraded.symbol,
    case
        when listed.bar is null then 'no_expiration_in_range'
        when listed.lacks_greeks then 'no_greeks'
        else 'no_eligible_contract'
    end as reason,
    count(*) as n_sessions
from untraded
left join listed using (structure_id, symbol, bar)
group by all

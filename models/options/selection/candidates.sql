{{ config(enabled=has_study('options'), materialized='view') }}

with legs as (
    select
        choices.choice_id,
        choices.listing_id,
        choices.root_number,
        legs.*,
        closes.close
    from {{ ref('expiration_choices') }} as choices
    inner join {{ source('input', 'structure_legs') }} as legs
        on choices.structure_id = legs.structure_id and choices.tenor = legs.tenor
    left join {{ ref('given_prices') }} as closes
        on setting('reaches_spot') and choices.symbol = closes.symbol and choices.bar = closes.bar
)

select
    legs.choice_id,
    legs.leg,
    legs.rule,
    legs.target,
    legs.anchor,
    quotes.is_call,
    quotes.strike,
    legs.root_number,
    coalesce(nullif(quotes.delta, 0), judged.delta) as signal_delta,
    case legs.rule
        when 'moneyness' then abs(quotes.strike / coalesce(quotes.spot, legs.close) - legs.target)
        when 'strike' then 0
        else abs(if(quotes.is_call, signal_delta, -signal_delta) - legs.target)
    end as distance,
    distance <= legs.tolerance + 1e-9 as is_near
from {{ ref('candidate_quotes') }} as quotes
left join {{ ref('candidate_deltas') }} as judged
    on
        quotes.listing_id = judged.listing_id
        and quotes.strike = judged.strike and quotes.is_call = judged.is_call
inner join legs on quotes.listing_id = legs.listing_id and quotes.is_call = legs.is_call
where
    {{ is_liquid('quotes', 'legs.min_bid', 'legs.max_spread') }}
    and coalesce(quotes.volume, 0) >= legs.min_volume
    and coalesce(quotes.open_interest, 0) >= legs.min_open_interest

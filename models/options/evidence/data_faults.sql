{{ config(enabled=has_study('options')) }}

with faults as (
    select
        symbol,
        timestamp,
        kind,
        if(kind = 'wide_quote', 'narrowed', 'unquoted') as action,
        expiration,
        strike,
        strike_id,
        if(is_call, 'call', 'put') as "right",  -- noqa: RF06
        bid_as_given,
        ask_as_given,
        case when kind = 'wide_quote' then bid end as bid_as_used,
        case when kind = 'wide_quote' then ask end as ask_as_used,
        low,
        high
    from {{ ref('quote_checks') }}
    anti join {{ ref('frozen_sessions') }} using (symbol, timestamp)
    where kind is not null

    union all by name
    select
        symbol,
        timestamp,
        if(is_replaced, 'odd_stock_price', 'unconfirmed_jump') as kind,
        if(is_replaced, 'replaced', 'restated') as action,
        spot as price_as_given,
        implied_price
    from {{ ref('price_checks') }}
    where is_replaced or is_break

    union all by name
    select
        symbol,
        timestamp,
        'unconfirmed_jump' as kind,
        'restated' as action,
        close as price_as_given,
        parity_price as implied_price,
        share_still_listed
    from {{ ref('jump_checks') }}
    where not is_market_move

    union all by name
    select
        relistings.symbol,
        sessions.timestamp,
        'relisting' as kind,
        'restated' as action,
        relistings.share_still_listed
    from {{ ref('relistings') }} as relistings
    inner join {{ ref('sessions') }} as sessions on relistings.bar = sessions.bar

    union all by name
    select
        symbol,
        timestamp,
        'frozen_session' as kind,
        'absent' as action
    from {{ ref('frozen_sessions') }}

    union all by name
    select
        symbol,
        timestamp,
        kind,
        'voided' as action,
        last_session,
        ratio
    from {{ ref('basis_checks') }}
)

-- A session is restated once. An action that the bars record is no fault.
select faults.*
from faults
anti join {{ ref('price_events') }} as events
    on
        faults.symbol = events.symbol and faults.timestamp = events.timestamp
        and faults.action = 'restated' and events.event in ('new_security', 'recorded_action')
qualify action <> 'restated' or row_number() over (
    partition by faults.symbol, faults.timestamp, action
    order by kind desc, share_still_listed asc, implied_price asc
) = 1

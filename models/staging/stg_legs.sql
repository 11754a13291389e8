{{ config(enabled=has_study('options'), materialized='view') }}

-- Days are counted first: DuckDB moves a filter on them down to this step, and no further.
with chain as not materialized (
    select
        *,
        expiration - date as days_to_stated_expiration
    from {{ source('input', 'chain') }}
),

legs as (
    select * from chain
    where not setting('is_wide')

    -- Some vendors give one row a strike, and some of those only the call's delta.
    union all
    select
        * replace (
            'C' as call_put, call_bid as bid, call_ask as ask,
            call_delta as delta, call_implied_vol as implied_vol,
            call_volume as volume, call_open_interest as open_interest
        )
    from chain
    where setting('is_wide')

    union all
    select
        * replace (
            'P' as call_put, put_bid as bid, put_ask as ask,
            if(has_column('chain.put_delta'), put_delta, nullif(call_delta, 0) - 1) as delta,
            put_implied_vol as implied_vol,
            put_volume as volume, put_open_interest as open_interest
        )
    from chain
    where setting('is_wide')
)

select
    date as timestamp,
    symbol,
    case
        when has_column('chain.root') then coalesce(renamed.first_root, root, upper(symbol))
        -- Without roots, a flag is all that tells the AM contract from the PM.
        when is_am_settled then upper(symbol)
        else ''
    end as root,
    expiration as stated_expiration,
    days_to_stated_expiration,
    strike,
    call_put = 'C' as is_call,
    {% for quote in ['bid', 'ask'] -%}
        case
            -- On a contract's last day, NSE's settlement price is the stock's.
            when setting('chain_format') = 'nse' and date >= expiration then null
            -- Unless asked otherwise, Databento writes billionths of a dollar.
            when setting('chain_format') = 'databento' and {{ quote }} >= 1e6 then {{ quote }} / 1e9
            else {{ quote }}
        end as {{ quote }},
    {% endfor -%}
    delta,
    implied_vol,
    volume,
    open_interest,
    -- For an index, ORATS' stock price is each expiration's forward.
    if(
        has_column('chain.index_price') or has_column('chain.underlying_bid'),
        coalesce(
            {{ positive('index_price') }},
            {{ positive('underlying_price') }},
            ({{ positive('underlying_bid') }} + {{ positive('underlying_ask') }}) / 2
        ),
        underlying_price
    ) as spot,
    iv_convergence,
    is_am_settled
from legs
left join {{ ref('changed_contracts') }} as renamed
    on has_column('chain.contract_id') and legs.contract_id = renamed.contract_id
where {{ is_in_date_range('date') }} and not {{ is_non_standard() }}

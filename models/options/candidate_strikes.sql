{{ config(enabled=has_study('options'), materialized='ephemeral') }}

-- The first scan of the chain. Each filter that can run before the pivot does.
with legs as (
    select
        chain.*,
        expiry.session as expiration,
        -- Both legs of a straddle have bids, so only a single leg's opposite needs S.
        case
            when setting('has_single_legs') then coalesce(chain.spot, closes.close)
        end as stock_price,
        {{ quoted_mid('chain.bid', 'chain.ask', 'chain.is_call', 'chain.strike', 'stock_price') }}
            as mid
    from {{ ref('stg_chain') }} as chain
    anti join {{ ref('dropped_symbols') }} as dropped
        on chain.symbol = dropped.symbol and dropped.input = 'chain'
    inner join {{ ref('calendar_days') }} as expiry on chain.stated_expiration = expiry.day
    left join {{ ref('closes') }} as closes
        on
            setting('has_single_legs') and not {{ chain_has_spot() }}
            and chain.symbol = closes.symbol and chain.timestamp = closes.timestamp
    where
        chain.days_to_stated_expiration between setting('min_dte') and setting('max_stated_dte')
        and expiry.session - chain.timestamp between setting('min_dte') and setting('max_dte')
        and (
            setting('has_single_legs')
            or coalesce(chain.delta, 0) = 0
            or abs(abs(chain.delta) - 0.5) <= setting('delta_tolerance') + 1e-6
        )
),

judged as (
    select
        *,
        coalesce(
            bid >= setting('min_bid')
            and (ask - bid) / mid <= setting('max_spread')
            and coalesce(iv_convergence = 'CONVERGED', true),
            false
        ) as is_tradable
    from legs
),

-- A single leg keeps its opposite, however wide, since the forward comes from the two.
pivoted as (
    select
        symbol,
        timestamp,
        root,
        expiration,
        strike,
        max(case when is_call then mid end) as call_mid,
        max(case when not is_call then mid end) as put_mid,
        max(case when is_call then delta end) as call_delta,
        max(case when not is_call then delta end) as put_delta,
        max(case when is_call then implied_vol end) as call_iv,
        max(case when not is_call then implied_vol end) as put_iv,
        bool_or(is_call and is_tradable) as is_call_tradable,
        bool_or(not is_call and is_tradable) as is_put_tradable,
        bool_or(is_am_settled) as is_am_settled,
        max(stock_price) as stock_price,
        count(*) as n_rows
    from judged
    where is_tradable or setting('has_single_legs') and mid is not null
    group by symbol, timestamp, root, expiration, strike
),

given as (
    select
        * replace (
            {{ vendor_delta('call_delta', 'put_delta') }} as call_delta,
            {{ vendor_delta('put_delta', 'call_delta') }} as put_delta
        ),
        {{ parity_forward('strike', 'call_mid', 'put_mid', 'stock_price') }} as forward,
        {{ time_value('strike', 'call_mid', 'put_mid', 'stock_price') }} as time_value
    from pivoted
),

derived as (
    select
        *,
        case
            when
                setting('method') = 'corrected'
                and (
                    is_call_tradable and call_delta is null or is_put_tradable and put_delta is null
                )
                then black_call_delta(forward, strike, time_value)
        end as derived_delta
    from given
)

select
    symbol,
    timestamp,
    root,
    expiration,
    strike,
    is_am_settled,
    forward,
    time_value,
    call_iv,
    put_iv,
    case when is_call_tradable then coalesce(call_delta, derived_delta) end as call_delta,
    case when is_put_tradable then coalesce(put_delta, derived_delta - 1) end as put_delta,
    n_rows > (call_mid is not null)::integer + (put_mid is not null)::integer as has_duplicates
from derived

{{ config(enabled=has_study('options')) }}

with scored as (
    select
        strikes.*,
        structures.structure,
        structures.role,
        case
            when structures.role <> 'put' and not coalesce(
                strikes.call_delta between structures.min_delta and structures.max_delta, false
            ) then null
            when structures.role <> 'call' and not coalesce(
                -strikes.put_delta between structures.min_delta and structures.max_delta, false
            ) then null
            when structures.role = 'pair' then abs(strikes.call_delta + strikes.put_delta)
            when structures.role = 'call' then abs(strikes.call_delta - structures.target_delta)
            else abs(strikes.put_delta + structures.target_delta)
        end as distance
    from {{ ref('candidate_strikes') }} as strikes
    cross join {{ ref('structures') }} as structures
),

nearest as (
    select
        structure,
        role,
        symbol,
        timestamp,
        root,
        expiration,
        bool_or(is_am_settled) as is_am_settled,
        bool_or(has_duplicates) as has_duplicates,
        -- Structs compare field by field: the nearest delta, then the lower strike.
        unnest(min({  -- noqa: AL03
            'distance': distance, 'strike': strike,
            'forward': forward, 'time_value': time_value, 'call_iv': call_iv, 'put_iv': put_iv
        }))
    from scored
    where distance is not null or has_duplicates
    group by structure, role, symbol, timestamp, root, expiration
),

derived as (
    select
        *,
        case
            when setting('method') = 'corrected' and call_iv + put_iv is null
                then
                    black_total_volatility(forward, strike, time_value)
                    / sqrt((expiration - timestamp) / 365)
        end as derived_iv
    from nearest
)

select
    structure,
    role,
    symbol,
    timestamp,
    root,
    expiration,
    strike,
    distance,
    is_am_settled,
    has_duplicates,
    forward,
    case role
        when 'call' then coalesce(call_iv, derived_iv)
        when 'put' then coalesce(put_iv, derived_iv)
        else (coalesce(call_iv, derived_iv) + coalesce(put_iv, derived_iv)) / 2
    end as implied_vol
from derived

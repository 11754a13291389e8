{{ config(enabled=has_study('options')) }}

with contracts as (
    select
        nearest.structure,
        structures.instrument_id,
        structures.days_quoted,
        nearest.symbol,
        nearest.timestamp,
        nearest.root,
        nearest.expiration,
        sum(nearest.distance) as distance,
        min(nearest.strike) as strike,
        max(case when nearest.role <> 'put' then nearest.strike end) as call_strike,
        max(case when nearest.role <> 'call' then nearest.strike end) as put_strike,
        bool_or(nearest.is_am_settled) as is_am_settled,
        min(nearest.forward) as forward,
        sum(nearest.implied_vol) / nullif(count(nearest.implied_vol) // count(*), 0) / count(*)
            as iv_atm
    from {{ ref('nearest_strikes') }} as nearest
    inner join {{ ref('structures') }} as structures
        on nearest.structure = structures.structure and nearest.role = structures.role
    where nearest.distance is not null
    group by all
    having count(*) = max(structures.n_roles)
),

-- An index's third-Friday expiration settles at the open, unless its root is known not to.
settled as (
    select
        contracts.* replace (
            coalesce(
                contracts.is_am_settled,
                case coalesce(roots.settles_at_open, indices.settles_at_open)
                    when 'always' then true
                    when 'monthly' then expiry.is_monthly_expiration
                end,
                false
            ) as is_am_settled
        )
    from contracts
    inner join {{ ref('calendar_days') }} as expiry on contracts.expiration = expiry.day
    left join {{ ref('index_roots') }} as roots on contracts.root = roots.root
    left join {{ ref('index_roots') }} as indices
        on regexp_extract(upper(contracts.symbol), '^[$^._]*([A-Z]+)(\.X)?$', 1) = indices.root
),

chosen as (
    select *
    from settled
    qualify row_number() over (
        partition by structure, symbol, timestamp
        order by distance, expiration, strike, is_am_settled, root
    ) = 1
)

select
    row_number() over (order by chosen.structure, chosen.symbol, chosen.timestamp)::integer
        as trade_id,
    dense_rank() over (
        order by
            chosen.structure, chosen.symbol, chosen.expiration, chosen.call_strike,
            chosen.put_strike, chosen.root
    )::integer as position_id,
    chosen.structure,
    chosen.instrument_id,
    chosen.symbol,
    chosen.timestamp,
    signal.bar as signal_bar,
    chosen.root,
    chosen.expiration,
    expiry.bar as expiry_bar,
    least(signal.bar + 1 + chosen.days_quoted, expiry.bar) as last_quoted_bar,
    chosen.call_strike,
    chosen.put_strike,
    chosen.is_am_settled,
    chosen.forward,
    chosen.iv_atm
from chosen
inner join {{ ref('sessions') }} as signal on chosen.timestamp = signal.timestamp
inner join {{ ref('sessions') }} as expiry on chosen.expiration = expiry.timestamp

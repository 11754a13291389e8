{{ config(enabled=has_study('options')) }}

with quotes as (
    select
        *,
        {{ quoted_mid('bid', 'ask', 'is_call', 'strike', 'spot') }} as mid
    from {{ ref('clean_quotes') }}
),

strikes as (
    select
        strike_id,
        timestamp,
        count(*) as n_quotes,
        -- NaN unless each quote has a mid.
        sum(coalesce(if(is_call, mid, -mid) + strike / 2, 'nan')) * 2 / n_quotes as parity_price,
        sum(ask - bid) / n_quotes as half_spreads,
        max(spot) as spot,
        -- One aggregate for five flags: the groups are many, and their size sets the speed.
        bit_or(if(is_call, 1, 2) + if(
            is_held,
            4 + if(coalesce(delta, 0) = 0 or spot is null, 8, 0)
            + if(mid > 0 and ({{ is_wide('bid', 'ask') }} or ask > greatest(spot, strike)), 16, 0),
            0
        )) as flags
    from quotes
    group by strike_id, timestamp
),

judged as (
    select
        *,
        flags & 3 = 3 as has_both_rights,
        n_quotes > if(has_both_rights, 2, 1) as has_duplicates,
        flags & 8 > 0 as needs_opposite,
        case when has_both_rights and isfinite(parity_price) then parity_price end as parity,
        flags & 16 > 0 or flags & 4 > 0 and abs(parity - spot) > 0.02 * spot + half_spreads
            as is_doubted
    from strikes
)

select
    held.symbol,
    judged.timestamp,
    sessions.bar,
    min(judged.spot) as spot,
    (min(judged.parity) + max(judged.parity)) / 2 as parity_price,
    -- Half of what makes a day odd, so that no odd day goes unexamined.
    max((abs(judged.parity - judged.spot) - least(judged.half_spreads, 0.05)) / judged.spot)
        as parity_gap,
    list(judged.parity) filter (not {{ chain_has_spot() }}) as parities,
    bool_or(judged.has_duplicates) as has_duplicates,
    list(judged.strike_id) filter (judged.is_doubted) as doubted_strikes,
    list(judged.strike_id) filter (judged.needs_opposite or judged.has_duplicates) as odd_strikes
from judged
inner join {{ ref('held_strikes') }} as held on judged.strike_id = held.strike_id
inner join {{ ref('sessions') }} as sessions on judged.timestamp = sessions.timestamp
group by held.symbol, judged.timestamp, sessions.bar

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
        count(*) > 2 or count(*) = 2 and bool_or(is_call) = bool_and(is_call) as has_duplicates,
        -- NaN unless the call and the put are both quoted.
        sum(coalesce(if(is_call, mid, -mid) + strike / 2, 'nan')) * 2 / count(*) as parity_price,
        count(*) = 1 or bool_or(is_call) = bool_and(is_call) or isnan(parity_price) as is_unpaired,
        sum(ask - bid) / count(*) as half_spreads,
        max(spot) as spot,
        bool_or(is_held) as is_held,
        bool_or(is_held and (coalesce(delta, 0) = 0 or spot is null)) as needs_opposite,
        bool_or(is_held and ({{ is_wide('bid', 'ask') }} or ask > greatest(spot, strike)) and mid > 0)
            as is_wide
    from quotes
    group by strike_id, timestamp
),

judged as (
    select
        *,
        case when not is_unpaired then parity_price end as parity,
        is_wide or is_held and abs(parity - spot) > 0.02 * spot + half_spreads as is_doubted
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
    bool_or(judged.has_duplicates) as has_duplicates,
    list(judged.strike_id) filter (judged.is_doubted) as doubted_strikes,
    list(judged.strike_id) filter (judged.needs_opposite or judged.has_duplicates) as odd_strikes
from judged
inner join {{ ref('held_strikes') }} as held on judged.strike_id = held.strike_id
inner join {{ ref('sessions') }} as sessions on judged.timestamp = sessions.timestamp
group by held.symbol, judged.timestamp, sessions.bar

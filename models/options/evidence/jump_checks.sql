{{ config(enabled=has_study('options')) }}

-- Far strikes go stale, so parity is read between the two closes, or else at the nearest strike.
with strikes as (
    select
        jumps.*,
        listed.* exclude (symbol, bar, previous_bar),
        case when listed.parity_price is not null then greatest(
            least(jumps.close, jumps.previous_close) - listed.strike,
            listed.strike - greatest(jumps.close, jumps.previous_close),
            0
        ) end as distance,
        min(distance) over (partition by jumps.symbol, jumps.bar) as least_distance
    from {{ ref('jumps') }} as jumps
    left join {{ ref('listing_checks') }} as listed using (symbol, bar, previous_bar)
),

evidence as (
    select
        symbol,
        timestamp,
        bar,
        previous_close,
        close,
        may_be_a_bad_quote,
        avg(is_in_range::integer) as share_in_range,
        avg(is_still_listed::integer) filter (is_in_range) as share_still_listed,
        median(parity_price) filter (distance = least_distance) as parity_price,
        coalesce(bool_or(has_duplicates), false) as has_duplicates
    from strikes
    group by all
)

select
    *,
    abs(ln({{ positive('parity_price') }} / close))
    < abs(ln({{ positive('parity_price') }} / previous_close)) as is_nearer_the_close,
    coalesce(
        share_in_range >= 0.5 and share_still_listed >= setting('min_still_listed')
        and (is_nearer_the_close or may_be_a_bad_quote),
        false
    ) as is_market_move
from evidence

{{ config(enabled=has_study('options')) }}

with histories as (
    select
        symbol,
        min(bar) as first_bar,
        max(bar) as last_bar
    from {{ ref('closes') }}
    where close is not null
    group by symbol
),

-- The close against the chain's own idea of the stock: its underlying price, or else the forward.
-- A forward also carries dividends and interest, so it is allowed to stray further.
sessions as (
    select
        trades.symbol,
        trades.timestamp,
        trades.is_am_settled,
        trades.signal_bar <= histories.last_bar and trades.expiry_bar >= histories.first_bar
            as has_bars,
        case when {{ chain_has_spot() }} then trades.signal_spot end as spot,
        ln(closes.close / {{ positive('coalesce(spot, trades.forward)') }}) as log_gap,
        if(spot is null, 0.08, 0.02) as tolerance,
        trades.strike / coalesce(spot, closes.close) as moneyness
    from {{ ref('trades') }} as trades
    left join histories on trades.symbol = histories.symbol
    left join {{ ref('closes') }} as closes
        on trades.symbol = closes.symbol and trades.signal_bar = closes.bar
),

-- Back-adjusted closes are furthest off at the start of a history. One odd day proves nothing.
starts as (
    select
        symbol,
        min(timestamp) as timestamp,
        min_by(log_gap / (tolerance + 0.08), (timestamp, log_gap), 3) as gaps
    from sessions
    where log_gap is not null and not is_am_settled
    group by symbol
),

months as (
    select
        symbol,
        min(timestamp) as timestamp,
        count(*) as n_trades,
        count(*) filter (has_bars) as n_with_bars,
        count(*) filter (moneyness not between 0.05 and 20) as n_off_scale,
        exp(median(log_gap)) as close_over_chain_price,
        count(distinct timestamp) filter (log_gap is not null and not is_am_settled) >= 10
        and (bool_and(log_gap > tolerance) or bool_and(log_gap < -tolerance)) as is_off_all_month
    from sessions
    group by symbol, last_day(timestamp)
)

select
    months.symbol,
    months.timestamp,
    months.n_trades,
    months.n_with_bars,
    months.n_off_scale,
    months.close_over_chain_price,
    coalesce(
        months.is_off_all_month or list_min(starts.gaps) > 1 or list_max(starts.gaps) < -1, false
    )
        as is_off_basis
from months
left join starts
    on months.symbol = starts.symbol and last_day(months.timestamp) = last_day(starts.timestamp)

{{ config(enabled=has_study('options')) }}

-- Yahoo divides each close and dividend by every later split, even one past end_date.
with splits as (
    select
        symbol,
        timestamp,
        lag(timestamp, 1, date '0001-01-01') over (partition by symbol order by timestamp) as since,
        product(split_ratio) over (partition by symbol order by timestamp desc) as ratio
    from {{ source('input', 'bars') }}
    where has_column('bars.split_adjusted_close') and {{ positive('split_ratio') }} is not null
),

given as (
    select
        bars.*,
        coalesce(splits.ratio, 1) as later_splits
    from {{ source('input', 'bars') }} as bars
    left join splits
        on
            bars.symbol = splits.symbol
            and bars.timestamp >= splits.since and bars.timestamp < splits.timestamp
),

bars as (
    select
        timestamp,
        symbol,
        {{ code('sec_id') }} as sec_id,
        -- OptionMetrics negates a close that is a bid-ask average.
        {{ positive(
            'coalesce(close, abs(nullif(signed_close, -99.99)),
            round(split_adjusted_close * later_splits, 4))'
        ) }} as close,
        {{ positive('adjustment_factor') }} as adjustment_factor,
        {{ positive('adj_factor') }} as adj_factor,
        adjustment_reason,
        {{ positive('settlement_price') }} as settlement_price,
        {{ positive('adjusted_close') }} as adjusted_close,
        {{ positive('dividend') }} * later_splits as dividend,
        nullif({{ positive('split_ratio') }}, 1) as split_ratio
    from given
    where {{ is_in_date_range('timestamp') }}
),

-- Dividends and split ratios, where a vendor gives those, become that session's price multiplier.
distributions as (
    select
        *,
        (1 - coalesce(dividend / lag(close ignore nulls) over history, 0))
        / coalesce(split_ratio, 1) as multiplier
    from bars
    where has_column('bars.dividend') or has_column('bars.split_ratio')
    window history as (partition by symbol order by timestamp)
),

actions as (
    select
        timestamp,
        symbol,
        multiplier,
        case when split_ratio > 1 then 'SUBDIV' when split_ratio < 1 then 'CONS' else 'CASHDIV' end
            as reason
    from distributions
    where dividend is not null or split_ratio is not null
)

select
    bars.timestamp,
    bars.symbol,
    bars.sec_id,
    bars.close,
    bars.settlement_price,
    bars.dividend,
    coalesce(bars.adjustment_factor, actions.multiplier) as adjustment_factor,
    coalesce(bars.adj_factor, bars.adjusted_close / bars.close) as adj_factor,
    coalesce(bars.adjustment_reason, actions.reason) as adjustment_reason
from bars
left join actions on bars.symbol = actions.symbol and bars.timestamp = actions.timestamp

{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with returns as (
    select
        closes.symbol,
        closes.bar,
        ln(closes.close_ratio / coalesce(closes.adj_factor_ratio, 1)) as log_return
    from {{ ref('closes') }} as closes
    anti join {{ ref('restatements') }} as restatements
        on
            closes.symbol = restatements.symbol
            and closes.bar = restatements.bar
            and setting('method') = 'corrected'
            and restatements.breaks_basis
            and not restatements.is_adjusted_for
    where
        closes.close is not null and closes.previous_close = closes.previous_price
        and closes.previous_bar = closes.bar - 1
        and not closes.is_new_security
),

-- Integers, so that a window's sum does not depend on how the rows were split among threads.
sums as (
    select
        symbol,
        bar,
        setting('volatility_window') as n,
        bar - lag(bar, setting('volatility_window') - 1) over recent + 1 as n_sessions,
        sum((log_return * 2 ** 52)::bigint) over recent / 2 ** 52 as total,
        sum((log_return * log_return * 2 ** 52)::bigint) over recent / 2 ** 52 as total_of_squares
    from returns
    window recent as (
        partition by symbol order by bar
        rows between setting('volatility_window') - 1 preceding and current row  -- noqa: PRS
    )
)

select
    symbol,
    bar,
    sqrt(setting('sessions_a_year') * greatest(total_of_squares - total * total / n, 0) / (n - 1))
        as realised_vol
from sums
where n_sessions = n

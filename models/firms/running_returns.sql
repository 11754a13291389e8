{{ config(enabled=has_study('firms'), meta={'split_by': 'firm_periods.symbol'}) }}

-- Logs are summed as integers, so that a difference of two sums holds nothing of earlier rows.
with logs as (
    select
        symbol,
        ret_bar as bar,
        ret,
        if(ret > -1, ln(greatest(1 + ret, 1e-300)) * 2 ** 52, 0)::bigint as growth
    from {{ ref('firm_periods') }}
    where ret is not null and ret <= 1e6 and setting('has_long_horizons')
)

select
    symbol,
    bar,
    ret,
    growth,
    row_number() over history as n_returns,
    sum(growth) over history as total_growth,
    max(case when ret <= -1 then bar end) over history as last_wipeout
from logs
window history as (partition by symbol order by bar rows unbounded preceding)

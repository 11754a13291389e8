{{ config(enabled=has_study('options')) }}

-- A regime lasts until the next begins, whether or not its sessions have bars.
with starts as (
    select
        regimes.symbol,
        regimes.regime_id,
        min(sessions.bar) as bar
    from {{ ref('regimes') }} as regimes
    inner join {{ ref('sessions') }} as sessions on regimes.timestamp = sessions.timestamp
    where regimes.regime_id > 0
    group by regimes.symbol, regimes.regime_id
)

select
    symbol,
    regime_id,
    bar as first_bar,
    coalesce(lead(bar) over (partition by symbol order by bar) - 1, 1e9::integer) as last_bar
from starts

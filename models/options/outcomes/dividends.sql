{{ config(enabled=has_study('options')) }}

-- A factor outside the band is a restatement, which voids the trades that span it.
with paid as (
    select
        symbol,
        timestamp,
        bar,
        if(has_column('bars.adjustment_factor'), adjustment_factor, adj_factor_ratio) as factor,
        case
            when has_column('bars.dividend') then dividend
            -- A cumulative factor is rounded, so it moves a little on any day.
            when factor < if(has_column('bars.adjustment_factor'), 1, 1 - 1e-4)
                then previous_close * (1 - factor)
        end as cash
    from {{ ref('closes') }}
    where setting('method') = 'corrected' and not is_new_security
)

select
    symbol,
    timestamp,
    bar,
    cash
from paid
where cash between 0 and 1e6 and coalesce(factor >= setting('action_band')[1], true)

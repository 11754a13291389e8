{{ config(enabled=has_study('options')) }}

with factors as (
    select
        *,
        if(has_column('bars.adjustment_factor'), adjustment_factor, adj_factor_ratio) as factor,
        close * adj_factor as adjusted,
        previous_close * adj_factor * adj_factor_ratio as adjusted_before
    from {{ ref('closes') }}
    where setting('method') = 'corrected' and not is_new_security
),

-- A cumulative factor moves a little on any day, by up to the last digit of an adjusted close.
paid as (
    select
        *,
        case
            when has_column('bars.dividend') then dividend
            when factor >= if(has_column('bars.adjustment_factor'), 1, 1 - 1e-4) then null
            {% for places in [2, 3, 4] -%}
                when
                    not has_column('bars.adjustment_factor')
                    and abs(adjusted - round(adjusted, {{ places }})) < 1e-6 * close
                    and abs(adjusted_before - round(adjusted_before, {{ places }})) < 1e-6 * close
                    and (1 - factor) * least(adjusted, adjusted_before) <= 1.1e-{{ places }}
                    then null
            {% endfor -%}
            else previous_close * (1 - factor)
        end as cash
    from factors
)

-- A factor outside the band is a restatement, which voids the trades that span it.
select
    symbol,
    timestamp,
    bar,
    cash
from paid
where cash between 0 and 1e6 and coalesce(factor >= setting('action_band')[1], true)

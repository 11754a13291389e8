{{ config(enabled=has_study('options')) }}

-- Some vendors' adjustment_factor has only splits, and misses most small steps of adj_factor.
with vendor as (
    select
        has_column('bars.dividend') or has_column('bars.adjustment_factor')
        and count(*) filter (adjustment_factor < 1) >= count(*) / 2 as records_dividends
    from {{ ref('closes') }}
    where adj_factor_ratio between setting('action_band')[1] and 0.998 and not is_new_security
),

-- The next step of adj_factor holds these too, and must not pay them again.
factorless_records as (
    select
        symbol,
        bar
    from {{ ref('closes') }}
    where adj_factor is null and (dividend is not null or adjustment_factor <> 1)
),

-- Where dividends are recorded, the cumulative factor is asked only about the bars that are absent.
sources as (
    select
        closes.*,
        coalesce(closes.adjustment_factor, 1) = 1 and closes.dividend is null
        and (not vendor.records_dividends or closes.previous_factor_bar < closes.bar - 1)
        and not exists (
            select 1
            from factorless_records as records
            where
                records.symbol = closes.symbol
                and records.bar between closes.previous_factor_bar and closes.bar
        ) as is_cumulative
    from {{ ref('closes') }} as closes
    cross join vendor
    where
        setting('method') = 'corrected' and not closes.is_new_security
        and (closes.dividend > 0 or least(closes.adjustment_factor, closes.adj_factor_ratio) < 1)
),

factors as (
    select
        *,
        if(is_cumulative, adj_factor_ratio, adjustment_factor) as factor,
        close * adj_factor as adjusted,
        previous_close * adj_factor * adj_factor_ratio as adjusted_before
    from sources
),

-- A cumulative factor moves a little on any day, by up to the last digit of an adjusted close.
paid as (
    select
        *,
        case
            when has_column('bars.dividend') and is_cumulative is not true then dividend
            when factor >= if(is_cumulative, 1 - 1e-4, 1) then null
            {% for places in [2, 3, 4] -%}
                when
                    is_cumulative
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
    if(is_cumulative, previous_factor_bar + 1, bar) as earliest_bar,
    cash
from paid
where cash between 0 and 1e6 and coalesce(factor >= setting('action_band')[1], true)

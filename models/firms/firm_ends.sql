{{ config(enabled=has_study('firms')) }}

with returns as not materialized (
    select * from {{ ref('firm_periods') }}
    where ret is not null
),

lasts as (
    select
        symbol,
        max(ret_bar) as firm_bar
    from returns
    group by symbol
),

periods as (
    select
        ret_bar,
        count(*) as n_firms
    from returns
    group by ret_bar
),

-- Where most firms stop at once, it is their download that ended, and not the firms.
stops as (
    select
        lasts.*,
        count(*) over (partition by lasts.firm_bar) > greatest(periods.n_firms / 2, 20)
            as is_cut_off
    from lasts
    inner join periods on lasts.firm_bar = periods.ret_bar
)

-- Firms that ended earlier are cut off there too, or their windows would be the only ones labelled.
select
    symbol,
    firm_bar,
    min(case when is_cut_off then firm_bar end) over (order by firm_bar desc) as cut_off_bar
from stops

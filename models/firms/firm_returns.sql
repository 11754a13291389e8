{{ config(enabled=has_study('firms'), meta={'split_by': 'firm_periods.symbol'}) }}

with horizons as (
    select distinct
        window_id,
        horizon,
        entry_lag,
        form
    from {{ source('input', 'label_definitions') }}
    where study = 'firms'
),

windows as (
    select
        periods.* exclude (ret, ret_bar, ret_as_given, reversal, is_delisting_assumed),
        horizons.window_id,
        horizons.horizon,
        coalesce(opens.period, periods.bar) as period,
        coalesce(closes.period - opens.period + 1, horizons.horizon) as n_periods,
        periods.decision_bar + horizons.entry_lag + 1 as first_bar,
        first_bar + horizons.horizon - 1 as last_bar,
        -- A firm that ends inside the window keeps its row. Dropping it would keep only survivors.
        least(last_bar, lasts.firm_bar) as stop_bar,
        lasts.cut_off_bar
    from {{ ref('firm_periods') }} as periods
    cross join horizons
    left join {{ ref('firm_ends') }} as lasts on periods.symbol = lasts.symbol
    left join {{ ref('signal_days') }} as opens
        on {{ is_daily() }} and horizons.form = opens.form and periods.bar = opens.bar
    left join {{ ref('signal_days') }} as closes
        on
            {{ is_daily() }} and horizons.form = closes.form
            and periods.bar + horizons.horizon - 1 = closes.bar
    where not {{ is_daily() }} or opens.is_signal
),

-- What is computed is rounded, so that two paths to the same return tie in a rank.
compounded as (
    select
        windows.*,
        coalesce(start.ret, first_return.ret) as only_return,
        case
            when windows.stop_bar = windows.first_bar and has_column('firms.ret') then only_return
            when windows.stop_bar = windows.first_bar then round(only_return, 12) + 0
            when stop.n_returns - start.n_returns <> windows.stop_bar - windows.first_bar then null
            when start.bar > stop.bar or start.bar + stop.bar is null then null
            when stop.last_wipeout >= windows.first_bar then -1
            else round(
                exp((stop.total_growth - start.total_growth + start.growth)::double / 2 ** 52) - 1,
                12
            ) + 0
        end as compounded,
        case
            when not windows.is_in_universe then 'screened_out'
            when
                windows.last_bar > (select max(lasts.firm_bar) from {{ ref('firm_ends') }} as lasts)
                or windows.last_bar > windows.cut_off_bar
                then 'window_past_end'
        end as early_cause
    from windows
    left join {{ ref('firm_periods') }} as first_return
        on
            not setting('has_long_horizons')
            and windows.symbol = first_return.symbol and windows.first_bar = first_return.ret_bar
    left join {{ ref('running_returns') }} as start
        on windows.symbol = start.symbol and windows.first_bar = start.bar
    left join {{ ref('running_returns') }} as stop
        on windows.symbol = stop.symbol and windows.stop_bar = stop.bar
)

select
    compounded.* exclude (only_return, compounded, early_cause, is_in_universe, cut_off_bar),
    coalesce(entry.timestamp, compounded.decision_date) as entry_date,
    coalesce(ending.timestamp, last_day(compounded.decision_date + to_months(compounded.horizon)))
        as label_end,
    case when compounded.early_cause is null then compounded.compounded end as ret,
    coalesce(compounded.early_cause, if(compounded.compounded is null, 'no_return', null))
        as missing_cause
from compounded
left join
    {{ ref('sessions') }} as entry
    on {{ is_daily() }} and compounded.first_bar - 1 = entry.bar
left join {{ ref('sessions') }} as ending on {{ is_daily() }} and compounded.last_bar = ending.bar

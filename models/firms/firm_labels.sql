{{ config(enabled=has_study('firms'), materialized='view') }}

with net as (
    select
        definitions.label,
        returns.*,
        case definitions.benchmark
            when 'none' then returns.ret
            when 'risk_free'
                then returns.ret - rates.rate * (returns.label_end - returns.entry_date) / 365
            -- Rounded, so that equal margins over two groups tie in a rank.
            else round(returns.ret - benchmarks.ret, 12)
        end as value
    from {{ ref('firm_returns') }} as returns
    inner join {{ source('input', 'label_definitions') }} as definitions
        on returns.window_id = definitions.window_id
    left join {{ ref('benchmarks') }} as benchmarks
        on
            definitions.label = benchmarks.label and returns.bar = benchmarks.bar
            and if(definitions.benchmark = 'group', returns.peer_group, '') = benchmarks.peer_group
    left join {{ ref('daily_rates') }} as rates
        on setting('has_risk_free') and returns.decision_date = rates.timestamp
)

select
    label,
    row_id,
    timestamp,
    symbol,
    bar,
    horizon as window_length,
    period,
    n_periods,
    decision_date,
    label_end,
    label_end as scheduled_end,
    'scheduled' as exit_reason,
    value,
    coalesce(missing_cause, if(value is null, 'too_few_names', null)) as missing_cause,
    size,
    momentum as baseline_signal,
    window_id,
    entry_date,
    peer_group,
    ret
from net

with quintiles as (
    select
        signal_id,
        label,
        period,
        case
            when min(quintile) < max(quintile)
                then
                    arg_max(mean_value, quintile) - arg_min(mean_value, quintile)
        end as spread
    from {{ ref('quantile_returns') }}
    group by signal_id, label, period
),

turnover as (
    select
        signal_id,
        label,
        timestamp,
        arg_max(turnover, quintile) as turnover,
        max(rank_autocorrelation) as rank_autocorrelation
    from {{ ref('signal_turnover') }}
    group by signal_id, label, timestamp
)

select
    ics.signal_id,
    ics.label,
    ics.period,
    ics.n_names,
    ics.min_obs,
    ics.ic,
    case when leads.n_names >= ics.min_obs then leads.lead end as lead,
    quintiles.spread,
    turnover.turnover,
    turnover.rank_autocorrelation
from {{ ref('ic_series') }} as ics
inner join quintiles using (signal_id, label, period)
left join {{ ref('ic_leads') }} as leads using (signal_id, label, period)
left join turnover using (signal_id, label, timestamp)

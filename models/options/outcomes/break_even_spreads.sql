{{ config(enabled=has_study('options')) }}

with outcomes as (
    select
        labels.label,
        trades.signal_spread,
        labels.half_spreads / labels.divisor as full_cost,
        labels.value + definitions.spread_paid * labels.half_spreads / labels.divisor as at_mids
    from {{ ref('option_labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    inner join {{ ref('trades') }} as trades on labels.trade_id = trades.trade_id
    where labels.value is not null and not {{ is_holdout('labels.scheduled_end') }}
),

cuts as (
    select
        label,
        quantile_disc(signal_spread, [0.2, 0.4, 0.6, 0.8]) as at
    from outcomes
    group by label
),

bucketed as (
    select
        outcomes.*,
        1 + {% for n in range(1, 5) -%}
            if(outcomes.signal_spread > cuts.at[{{ n }}], 1, 0){{ ' + ' if not loop.last }}
        {%- endfor %} as spread_quintile
    from outcomes
    inner join cuts on outcomes.label = cuts.label
)

select
    label,
    spread_quintile,
    count(*) as n_rows,
    {{ exact_mean('signal_spread') }} as mean_signal_spread,
    {{ exact_mean('at_mids') }} as mean_at_mids,
    {{ exact_mean('full_cost') }} as mean_full_cost,
    mean_at_mids / nullif(mean_full_cost, 0) as break_even_spread_paid
from bucketed
group by grouping sets ((label), (label, spread_quintile))

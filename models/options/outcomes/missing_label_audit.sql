{{ config(enabled=has_study('options')) }}

-- Missing and labelled trades are compared in a proxy that both have, never proxy against label.
with breaks as (
    select
        *,
        lag(bar, 1, 0) over (partition by symbol order by bar) as previous_bar
    from {{ ref('restatements') }}
    where breaks_basis
),

outcomes as (
    select
        labels.label,
        labels.missing_cause,
        labels.value,
        case when labels.divisor > 0.01 - 1e-9 then labels.divisor end as unit,
        abs(trades.entry_mid) / unit as premium,
        -- After a restatement the closes and the strike are on different bases.
        case
            when
                breaks.bar is null and labels.label_end <= trades.expiration
                and labels.missing_cause is distinct from 'price_basis'
                then closes.close
        end as last_close,
        abs(last_close / coalesce(trades.entry_spot, trades.signal_spot) - 1) as absolute_move,
        -- Legs of several expirations are traded for time value, of which a payoff says nothing.
        if(positions.has_later_leg, null, definitions.sign)
        * ({{ payoff('positions.legs', 'last_close') }} - trades.entry_mid) / unit
            as intrinsic_return,
        labels.option_pnl / unit as unhedged_return
    from {{ ref('option_labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    left join {{ ref('closes') }} as closes
        on labels.symbol = closes.symbol and labels.label_end = closes.timestamp
    left join breaks
        on
            labels.symbol = breaks.symbol
            and labels.bar between breaks.previous_bar and breaks.bar - 1
            and labels.label_end >= breaks.timestamp
    inner join (
        {{ ref('trades') }} as trades
        inner join {{ ref('positions') }} as positions on trades.position_id = positions.position_id
    ) on labels.trade_id = trades.trade_id
    where not {{ is_holdout('labels.scheduled_end') }}
),

causes as (
    select
        label,
        missing_cause,
        count(*) as n_rows,
        count(intrinsic_return) as n_bounded,
        count(unhedged_return) as n_unhedged,
    {% for name in ['absolute_move', 'intrinsic_return', 'unhedged_return', 'value', 'premium'] -%}
        {{ exact_mean(name) }} as mean_{{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from outcomes
    group by label, missing_cause
),

compared as (
    select
        causes.*,
        labelled.n_rows as n_labelled,
        labelled.mean_value as labelled_mean,
        labelled.mean_premium as labelled_premium,
        case
            -- Trades past the end of the data are not a bias, and nor are those never to be closed.
            when causes.missing_cause in ('window_past_end', 'exit_after_expiry') then null
            when causes.missing_cause = 'incomplete_hedge_path' then 'unhedged'
            when causes.missing_cause is not null and causes.n_bounded > 0 then 'intrinsic'
        end as proxy,
        case proxy
            when 'unhedged' then causes.mean_unhedged_return - labelled.mean_unhedged_return
            when 'intrinsic' then causes.mean_intrinsic_return - labelled.mean_intrinsic_return
        end as proxy_difference,
        case
            when proxy_difference is not null
                then if(proxy = 'unhedged', causes.n_unhedged, causes.n_bounded)
            when causes.missing_cause is not null then 0
        end as n_assessed
    from causes
    left join causes as labelled on causes.label = labelled.label and labelled.missing_cause is null
)

select
    *,
    {{ exact_sum('n_assessed * proxy_difference', over='of_label') }}
    / (n_labelled + sum(n_assessed) over of_label) as shift,
    labelled_mean + shift as restored_mean,
    shift / nullif(labelled_premium, 0) as shift_in_premiums,
    coalesce(abs(shift_in_premiums) > 0.01, false) as is_biased
from compared
window of_label as (partition by label)

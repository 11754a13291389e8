{{ config(enabled=has_study('options')) }}

with outcomes as (
    select
        labels.label,
        labels.missing_cause,
        labels.value,
        trades.entry_mid / labels.divisor as premium,
        -- After a restatement the closes and the strike are on different bases.
        case
            when
                labels.bar + 1 + labels.window_length < coalesce(trades.basis_break_bar, 1e9)
                and labels.label_end <= trades.expiration
                then closes.close
        end as last_close,
        abs(last_close / coalesce(trades.entry_spot, trades.signal_spot) - 1) as absolute_move,
        if(definitions.side = 'short', 1, -1) * (
            trades.entry_mid
            - {{ intrinsic_value('last_close', 'trades.call_strike', 'trades.put_strike') }}
        ) / labels.divisor as intrinsic_return
    from {{ ref('option_labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    inner join {{ ref('trades') }} as trades on labels.trade_id = trades.trade_id
    left join {{ ref('closes') }} as closes
        on labels.symbol = closes.symbol and labels.label_end = closes.timestamp
    where not {{ is_holdout('labels.label_end') }}
),

causes as (
    select
        label,
        missing_cause,
        count(*) as n_rows,
        count(intrinsic_return) as n_bounded,
        {{ exact_mean('absolute_move') }} as mean_absolute_move,
        {{ exact_mean('intrinsic_return') }} as mean_intrinsic_return,
        {{ exact_mean('value') }} as mean_value,
        {{ exact_mean('premium') }} as mean_premium
    from outcomes
    group by label, missing_cause
),

restored as (
    select
        label,
        max(mean_value) as labelled_mean,
        max(mean_premium) filter (missing_cause is null) as mean_premium,
        sum(coalesce(n_rows * mean_value, n_bounded * mean_intrinsic_return) order by missing_cause)
        / sum(if(missing_cause is null, n_rows, n_bounded)) as restored_mean
    from causes
    group by label
)

select
    causes.label,
    causes.missing_cause,
    causes.n_rows,
    causes.n_bounded,
    causes.mean_absolute_move,
    causes.mean_intrinsic_return,
    restored.labelled_mean,
    restored.restored_mean,
    (restored.restored_mean - restored.labelled_mean) / restored.mean_premium as shift_in_premiums
from causes
inner join restored on causes.label = restored.label

{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with exits as (
    select
        structure,
        exit_sessions,
        bool_or(hedge) as is_hedged,
        bool_or(hedge_cost_bps > 0) as pays_to_hedge
    from {{ source('input', 'label_definitions') }}
    group by structure, exit_sessions
),

windows as (
    select
        trades.trade_id,
        trades.position_id,
        exits.exit_sessions,
        exits.is_hedged,
        exits.pays_to_hedge,
        trades.signal_bar + 1 as entry_bar,
        coalesce(trades.signal_bar + 1 + exits.exit_sessions, trades.expiry_bar) as exit_bar,
        -- Settlement needs no quote, so a hedge to expiry last trades on the session before.
        coalesce(trades.signal_bar + 1 + exits.exit_sessions, trades.expiry_bar - 1) as last_bar
    from {{ ref('trades') }} as trades
    inner join exits on trades.structure = exits.structure
    where exits.exit_sessions is not null or exits.is_hedged
),

paths as (
    select
        windows.trade_id,
        windows.exit_sessions,
        count(steps.hedge_pnl) as n_steps,
        {{ exact_sum('steps.hedge_pnl') }} as hedge_pnl,
        -- On the exit session the hedge is closed, not rebalanced.
        {{ exact_sum(
            'case when windows.pays_to_hedge and steps.bar < windows.exit_bar
            then abs(steps.delta - steps.delta_carried) * steps.spot end'
        ) }} as stock_rebalanced
    from windows
    inner join {{ ref('position_marks') }} as steps
        on
            windows.position_id = steps.position_id
            and windows.entry_bar < steps.bar and windows.last_bar >= steps.bar
    where windows.is_hedged
    group by windows.trade_id, windows.exit_sessions
)

select
    windows.trade_id,
    windows.exit_sessions,
    marks.mid as last_mid,
    {{ half_spread('marks') }} as last_half_spread,
    marks.spot as last_spot,
    if(windows.exit_sessions is null, marks.delta, marks.delta_carried) as last_delta,
    case
        when coalesce(paths.n_steps, 0) = windows.last_bar - windows.entry_bar
            then coalesce(paths.hedge_pnl, 0)
    end as hedge_pnl,
    coalesce(paths.stock_rebalanced, 0) as stock_rebalanced
from windows
left join {{ ref('position_marks') }} as marks
    on windows.position_id = marks.position_id and windows.last_bar = marks.bar
left join paths
    on
        windows.trade_id = paths.trade_id
        and coalesce(windows.exit_sessions, 0) = coalesce(paths.exit_sessions, 0)

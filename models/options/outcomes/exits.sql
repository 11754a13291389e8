{{ config(enabled=has_study('options')) }}

with schedules as not materialized (
    select * from {{ ref('schedules') }}
),

watched as (
    select * from schedules
    where coalesce(take_profit, stop_loss) is not null and abs(entry_mid) > 0
),

gains as (
    select
        watched.label,
        watched.trade_id,
        ledger.bar,
        watched.sign * (ledger.mid - watched.entry_mid) / abs(watched.entry_mid) as gain
    from {{ ref('ledger') }} as ledger
    inner join watched
        on
            ledger.position_id = watched.position_id
            and ledger.bar > watched.entry_bar and ledger.bar < watched.scheduled_bar
    where gain >= watched.take_profit - 1e-9 or gain <= -watched.stop_loss + 1e-9
),

triggers as (
    select
        label,
        trade_id,
        min(bar) as bar,
        if(arg_min(gain, bar) > 0, 'take_profit', 'stop_loss') as reason
    from gains
    group by label, trade_id
),

exits as (
    select
        schedules.label,
        schedules.trade_id,
        schedules.position_id,
        schedules.entry_bar,
        schedules.scheduled_bar,
        coalesce(triggers.bar + schedules.entry_lag, schedules.scheduled_bar) as exit_bar,
        coalesce(triggers.reason, 'scheduled')::{{ exit_reasons() }} as exit_reason,
        schedules.exit_rule = 'expiry' and exit_bar = schedules.expiry_bar as is_settled
    from schedules
    left join triggers
        on schedules.label = triggers.label and schedules.trade_id = triggers.trade_id
)

select
    exits.*,
    if(exits.is_settled, settlements.value, ledger.mid) as exit_mid,
    if(exits.is_settled, settlements.half_spread, ledger.half_spread) as exit_half_spread,
    if(exits.is_settled, settlements.price, ledger.spot) as exit_spot
from exits
left join {{ ref('ledger') }} as ledger
    on exits.position_id = ledger.position_id and exits.exit_bar = ledger.bar
left join {{ ref('settlements') }} as settlements on exits.position_id = settlements.position_id

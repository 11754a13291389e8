{{ config(enabled=has_study('options'), materialized='ephemeral') }}

select distinct
    exits.label,
    exits.trade_id
from {{ ref('exits') }} as exits
inner join (
    {{ ref('trades') }} as trades
    inner join {{ ref('basis_checks') }} as stretches
        on
            trades.symbol = stretches.symbol
            and trades.signal_bar <= stretches.last_bar and trades.expiry_bar >= stretches.bar
) on exits.trade_id = trades.trade_id and exits.exit_bar >= stretches.bar

{{ config(enabled=has_study('options'), materialized='view') }}

select
    trades.timestamp as feature_date,
    trades.symbol,
    trades.strike,
    trades.expiration,
    days.day::integer as holding_day,
    sessions.timestamp as holding_date,
    {% for side in ['call', 'put'] -%}
        {% for name in ['bid', 'ask', 'mid', 'delta'] -%}
            case when {{ side }}s.mid > 0 then {{ side }}s.{{ name }} end as {{ side }}_{{ name }},
        {% endfor -%}
    {% endfor -%}
    calls.spot as underlying_price
from {{ ref('trades') }} as trades
cross join range(11) as days (day)
inner join {{ ref('sessions') }} as sessions on trades.entry_bar + days.day = sessions.bar
{% for side in ['call', 'put'] -%}
    left join {{ ref('contract_marks') }} as {{ side }}s
        on
            trades.{{ side }}_strike_id = {{ side }}s.strike_id
            and sessions.timestamp = {{ side }}s.timestamp
            and {{ side }}s.is_call = {{ side == 'call' }}
{% endfor -%}
where trades.structure = 'straddle'

{{ config(enabled=has_study('options'), materialized='view') }}

with trades as (
    select
        feature_date,
        symbol,
        strike,
        expiration,
    {% for day, name, suffix in [(0, 'entry', ''), (5, 'exit', '_5d'), (10, 'exit', '_10d')] -%}
        max(holding_date) filter (holding_day = {{ day }})
            as {{ name }}{{ suffix }}_date,
        {% for side in ['call', 'put'] -%}
            {% for price in ['bid', 'ask', 'mid'] -%}
                max({{ side }}_{{ price }}) filter (holding_day = {{ day }})
                    as {{ name }}_{{ side }}{{ suffix }}_{{ price }},
            {% endfor -%}
        {% endfor -%}
        max(call_mid + put_mid) filter (holding_day = {{ day }})
            as {{ name }}_straddle_mid{{ suffix }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('straddle_days') }}
    group by feature_date, symbol, strike, expiration
)

-- These returns are from the mids alone, as the book's are. Only the label files void a split.
select
    *,
{% for days in ['5d', '10d'] -%}
    1 - exit_straddle_mid_{{ days }} / entry_straddle_mid as fwd_ret_{{ days }},
    exit_call_{{ days }}_mid is not null as exit_found_{{ days }}{{ ',' if not loop.last }}
{% endfor %}
from trades

with needed as (
    select null::date as timestamp
    {% if has_study('options') %}
        union all
        select min(timestamp) from {{ ref('selections') }}
        where setting('has_financing') and structure_id in (
            select structure_id from {{ source('input', 'label_definitions') }}
            where financing
        )
    {% endif %}
    {% if has_study('firms') %}
        union all
        select min(decision_date) from {{ ref('firm_periods') }}
        where setting('has_risk_free')
    {% endif %}
),

problems as (
    select
        format(
            'rates: {} has rates such as {}, where 0.04 means 4%. If they are in percent, set '
            || 'rate: 0.01 in rates_scales.',
            setting('rates'), if(max(rate) >= 1, max(rate), min(rate))
        ) as message
    from {{ ref('daily_rates') }}
    having max(rate) >= 1 or min(rate) < -0.05

    union all
    select
        format(
            'rates: {} has no rate on or before {}, the first decision that needs one. Give '
            || 'earlier rates, or set start_date.',
            setting('rates'), min(timestamp)
        ) as message
    from needed
    anti join {{ ref('daily_rates') }} using (timestamp)
    having min(timestamp) is not null
)

{{ refuse('problems') }}

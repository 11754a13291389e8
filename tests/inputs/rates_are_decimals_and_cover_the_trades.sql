{{ config(enabled=has_study('options')) }}

with problems as (
    select
        format(
            'rates: {} has rates such as {}, where 0.04 means 4%. If they are in percent, set '
            || 'rate: 0.01 in rates_scales.',
            setting('rates'), max(rate)
        ) as message
    from {{ ref('session_rates') }}
    having max(rate) >= 1

    union all
    select
        format(
            'rates: {} has no rate on or before {}, when a trade is entered. Give earlier rates, or '
            || 'set start_date.',
            setting('rates'), min(rates.timestamp)
        ) as message
    from {{ ref('session_rates') }} as rates
    semi join {{ ref('selections') }} as selections on rates.bar = selections.entry_bar
    where setting('has_financing') and rates.rate is null
    having count(*) > 0
)

{{ refuse('problems') }}

{{ config(enabled=has_study('options')) }}

{% set checks = [
    'closes_off_chain', 'closes_off_quotes', 'chain_off_quotes', 'closes_early', 'closes_late'
] %}
{% set neighbours = [
    ('next_level', 'level', 1), ('previous_level', 'level', -1), ('earlier_level', 'level', -2),
    ('previous_close', 'if(prices.is_bar, prices.close, null)', -1)
] %}

with sessions as (
    select
        days.symbol,
        days.timestamp,
        days.bar,
        {{ is_holdout('days.timestamp') }} as is_holdout,
        case when prices.is_bar then prices.close end as close,
        case when {{ chain_has_spot() }} then days.spot end as own_spot,
        coalesce(checks.implied_price, days.parity_price) as implied_price,
        coalesce(own_spot, days.parity_price) as level,
        checks.is_far,
        own_spot / checks.implied_price as spot_ratio,
    {% for name, value, offset in neighbours -%}
        case
            when lead(days.bar, {{ offset }}) over history = days.bar + {{ offset }}
                then lead({{ value }}, {{ offset }}) over history
        end as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('held_days') }} as days
    anti join {{ ref('futures_symbols') }} as futures on days.symbol = futures.symbol
    anti join {{ ref('frozen_sessions') }} as frozen
        on days.symbol = frozen.symbol and days.bar = frozen.bar
    left join {{ ref('given_prices') }} as prices
        on days.symbol = prices.symbol and days.bar = prices.bar
    left join {{ ref('price_checks') }} as checks
        on days.symbol = checks.symbol and days.bar = checks.bar
    window history as (partition by days.symbol, is_holdout order by days.bar)
),

-- Each check gives the side on which a session is beyond its limit, 0 if within, or else NULL.
sides as (
    select
        symbol,
        timestamp,
        bar,
        is_holdout,
        coalesce(nullif(close / level, 1), spot_ratio) as ratio,
        {{ side_beyond('close / own_spot', 0.005) }} as closes_off_chain,
        {{ side_beyond('close / if(own_spot is null, implied_price, null)', 0.08) }}
            as closes_off_quotes,
        coalesce({{ side_beyond('spot_ratio', 0.08) }}, 0) as chain_off_quotes,
        -- A parity price includes carry, so its daily changes are compared, and not its level.
        {% for name, today, yesterday in [
            ('own', 'level', 'previous_level'),
            ('next', 'nullif(next_level, level)', 'level'),
            ('previous', 'nullif(previous_level, level)', 'earlier_level'),
        ] -%}
            abs(close - {{ today }} * if(own_spot is null, previous_close / {{ yesterday }}, 1))
                as {{ name }}_gap,
        {% endfor -%}
        (next_gap < own_gap and coalesce(next_gap <= previous_gap, true))::integer as closes_early,
        (previous_gap < own_gap and coalesce(previous_gap <= next_gap, true))::integer
            as closes_late,
        is_far::integer as far_from_quotes
    from sessions
),

-- Few names have ten such sessions at all, and only theirs need putting in order.
suspects as (
    select symbol
    from sides
    group by symbol
    having
        bool_or(far_from_quotes = 1)
        {% for check in checks -%}
            or sum(abs({{ check }})) >= 10
        {% endfor %}
),

runs as (
    select
        *,
        row_number() over (partition by symbol, kind, is_holdout order by bar)
        - row_number() over (partition by symbol, kind, is_holdout, side order by bar) as run
    from (select * from sides semi join suspects using (symbol))
    unpivot (side for kind in ({{ checks | join(', ') }}, far_from_quotes))
)

-- A price far from its quotes is no basis for a label, however briefly.
select
    symbol,
    kind,
    is_holdout,
    min(timestamp) as timestamp,
    max(timestamp) as last_session,
    min(bar) as bar,
    max(bar) as last_bar,
    median(ratio) as ratio
from runs
where side <> 0
group by symbol, kind, is_holdout, side, run, if(kind = 'far_from_quotes', runs.bar, 0)
having count(*) >= 10 or kind = 'far_from_quotes'

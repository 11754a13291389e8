{{ config(enabled=has_study('options')) }}

-- A dividend may have gone ex on these days, which have no bar. No hedge can start or end on one.
with undated as (
    select
        symbol,
        unnest(range(earliest_bar, bar))::integer as bar
    from {{ ref('dividends') }}
),

windows as (
    select
        exits.*,
        definitions.* exclude (label),
        trades.symbol,
        trades.entry_mid,
        trades.entry_delta,
        trades.entry_spot,
        futures.symbol is not null as is_on_future,
        coalesce(dividends.paid, 0) as exit_paid
    from {{ ref('exits') }} as exits
    inner join {{ source('input', 'label_definitions') }} as definitions
        on exits.label = definitions.label and (definitions.hedge or definitions.financing)
    inner join {{ ref('trades') }} as trades on exits.trade_id = trades.trade_id
    left join {{ ref('dividends_to_date') }} as dividends
        on trades.symbol = dividends.symbol and exits.exit_bar = dividends.bar
    left join {{ ref('futures_symbols') }} as futures on trades.symbol = futures.symbol
    {% for end in ['entry', 'exit'] -%}
        anti join undated as at_{{ end }}
            on
                definitions.hedge and trades.symbol = at_{{ end }}.symbol
                and exits.{{ end }}_bar = at_{{ end }}.bar
    {% endfor %}
),

-- One row for each stretch over which the hedge is unchanged. Shares are per unit of the legs.
intervals as (
    select
        windows.label,
        windows.trade_id,
        windows.financing,
        windows.is_on_future,
        windows.hedge_cost_bps,
        steps.bar,
        steps.bar = windows.entry_bar as is_first,
        coalesce(steps.next_bar >= windows.exit_bar, true) as is_last,
        if(is_last, windows.exit_bar, steps.next_bar) as end_bar,
        end_bar - steps.bar - 1 <= windows.max_hedge_gap as is_unbroken,
        steps.mid,
        -steps.delta as shares,
        if(is_last, 0, -steps.next_delta) as next_shares,
        steps.spot,
        if(is_last, windows.exit_spot, steps.next_spot) as end_spot,
        if(is_last, windows.exit_paid, steps.next_paid) - steps.paid as paid
    from {{ ref('hedge_steps') }} as steps
    inner join windows
        on
            steps.position_id = windows.position_id and windows.is_rehedged
            and steps.bar >= windows.entry_bar and steps.bar < windows.exit_bar

    union all by name
    select
        windows.label,
        windows.trade_id,
        windows.financing,
        windows.is_on_future,
        windows.hedge_cost_bps,
        windows.entry_bar as bar,
        true as is_first,
        windows.exit_bar as end_bar,
        true as is_unbroken,
        windows.entry_mid as mid,
        if(windows.hedge, -windows.entry_delta, 0) as shares,
        0 as next_shares,
        if(windows.hedge, windows.entry_spot, 0) as spot,
        if(windows.hedge, windows.exit_spot, 0) as end_spot,
        windows.exit_paid - coalesce(dividends.paid, 0) as paid
    from windows
    left join {{ ref('dividends_to_date') }} as dividends
        on windows.symbol = dividends.symbol and windows.entry_bar = dividends.bar
    where not windows.is_rehedged
),

parts as (
    select
        intervals.*,
        shares * (end_spot - spot) as stock_pnl,
        case when intervals.paid <> 0 then shares * intervals.paid / 1e12 end as dividend_pnl,
        mid + if(is_on_future, 0, shares * spot) as invested,  -- a future takes no cash
        case
            when financing then -invested * rates.rate * (ends.timestamp - opens.timestamp) / 365
        end as interest,
        case
            when hedge_cost_bps > 0
                then
                    if(is_first, abs(shares) * spot, 0) + abs(next_shares - shares) * end_spot
        end as stock_traded
    from intervals
    left join {{ ref('sessions') }} as opens
        on setting('has_financing') and intervals.bar = opens.bar
    left join {{ ref('daily_rates') }} as rates
        on setting('has_financing') and opens.timestamp = rates.timestamp
    left join {{ ref('sessions') }} as ends
        on setting('has_financing') and intervals.end_bar = ends.bar
)

select
    label,
    trade_id,
{% for name in ['stock_pnl', 'dividend_pnl', 'interest', 'stock_traded'] -%}
    coalesce({{ exact_sum(name) }}, 0) as {{ name }}{{ ',' if not loop.last }}
{% endfor %}
from parts
group by label, trade_id
having bool_or(is_first) and bool_and(is_unbroken and parts.stock_pnl is not null)

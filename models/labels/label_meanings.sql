{{ config(materialized='ephemeral') }}

with legs as (
    select
        definitions.label,
        string_agg(
            format(
                '{} {} {} {}{}',
                if(definitions.sign * legs.quantity > 0, 'buys', 'sells'),
                abs(legs.quantity),
                if(legs.is_call, 'call', 'put'),
                case legs.rule
                    when 'moneyness' then format('struck near {:g} times the stock', legs.target)
                    when 'strike' then format('at leg {}''s strike {:+g}', legs.anchor, legs.target)
                    else format('near {:g} delta', legs.target)
                end,
                if(legs.tenor > 0, format(' of about {} days', legs.dte), '')
            ),
            ' and ' order by legs.leg
        ) as trade,
        format('{} to {}', min(legs.min_dte), max(definitions.max_dte)) as days,
        bool_or(structures.balance) as is_balanced
    from {{ source('input', 'structure_legs') }} as legs
    inner join {{ source('input', 'structures') }} as structures
        on legs.structure_id = structures.structure_id
    inner join {{ source('input', 'label_definitions') }} as definitions
        on legs.structure_id = definitions.structure_id
    group by definitions.label
),

phrases as (
    select
        definitions.*,
        format(
            '{}, {} days from expiration: it {}{}. It opens at {} session''s mids and',
            if(
                structure in (select named.label::varchar from legs as named),
                'A trade',
                format('A {} {}', side, replace(structure, '_', ' '))
            ),
            legs.days, legs.trade, if(legs.is_balanced, ', reweighted to zero delta', ''),
            if(entry_lag = 1, 'the next', 'the signal')
        ) as opening,
        case exit_rule
            when 'sessions' then format('closes at the mids {} sessions later', exit_sessions)
            when 'expiry' then 'settles at expiration'
            when 'month_end' then 'closes at the month''s end'
            else format('closes with {} days left', exit_days_left)
        end || coalesce(', or sooner on ' || nullif(concat_ws(
            ' or ',
            format('a gain of {:g}%', 100 * take_profit), format('a loss of {:g}%', 100 * stop_loss)
        ), '') || ' of its premium', '') as closing,
        nullif(concat_ws(
            ', ',
            format('{:g}% of the half-spread', 100 * nullif(spread_paid, 0)),
            format('{:g} per contract', nullif(commission, 0)),
            format('{:g} basis points on stock', nullif(hedge_cost_bps, 0)),
            if(financing, 'interest', null)
        ), '') as costs,
        case benchmark
            when 'risk_free' then ', less the risk-free rate'
            when 'none' then ''
            else format(
                ', less the {}-weighted mean of its {}',
                if(value_weighted, 'size', 'equal'), benchmark
            )
        end as net_of
    from {{ source('input', 'label_definitions') }} as definitions
    left join legs using (label)
)

select
    label,
    if(
        study = 'options',
        format(
            '{} {}. Its delta is {}. It pays {}.', opening, closing,
            if(hedge, if(is_rehedged, 'hedged daily', 'hedged once'), 'not hedged'),
            coalesce(costs, 'no costs')
        ),
        format(
            'The return from holding the stock long and unhedged for {} {}{} after the decision{}.',
            horizon, if(form = 'monthly', 'month', 'session'), if(horizon > 1, 's', ''), net_of
        )
    ) || case transform
        when 'none' then ''
        when 'winsor'
            then format(
                ' Each date''s top and bottom {:g}% are clipped.', 100 * setting('winsor_quantile')
            )
        when 'rank' then ' It is then ranked among that date''s names.'
        when 'zscore' then ' It is then standardised among that date''s names.'
        when 'class'
            then if(
                classes = 2,
                ' It is then 1 if above that date''s median, and otherwise 0.',
                format(' That date''s names are then sorted into {} equal classes.', classes)
            )
    end as definition,
    case
        when transform = 'rank' then 'rank, from -1 to 1'
        when transform = 'zscore' then 'standard deviations'
        when transform = 'class' then format('class, from 0 to {}', classes - 1)
        when study = 'firms' then 'return, where 0.01 is 1%'
        else 'gain as a share of ' || case scale
            when 'premium' then 'the premium'
            when 'spot' then 'the stock price'
            when 'capital' then 'the hedged capital'
            else 'the maximum loss'
        end
    end as unit
from phrases

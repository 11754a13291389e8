{{ config(enabled=has_study('options'), materialized='ephemeral') }}

with chain_days as (
    select bar from {{ ref('input_days') }}
    where input = 'chain'
),

span as (
    select
        min(bar) as first_bar,
        max(bar) as last_bar
    from chain_days
)

select
    'closed_days' as kind,
    format(
        '{:,} rows of {} are dated on days when {} was closed, and were left out: {}.',
        sum(n_rows)::bigint, input, setting('calendar'), {{ first_few('distinct timestamp') }}
    ) as message
from {{ ref('input_days') }}
where bar is null
group by input

union all

select
    'missing_sessions' as kind,
    format(
        'The chain has no quotes on {:,} of the sessions that it spans: {}.',
        count(*), {{ first_few('sessions.timestamp') }}
    ) as message
from {{ ref('sessions') }} as sessions
cross join span
anti join chain_days on sessions.bar = chain_days.bar
where sessions.bar between span.first_bar and span.last_bar
having count(*) > 0

union all

select
    'derived_greeks' as kind,
    format(
        'The chain has no {0} column, so {0} is derived from the mids. To use one under another '
        || 'name, map it in chain_columns.',
        greek
    ) as message
from (values ('delta'), ('implied_vol')) as greeks (greek)
where
    setting('method') = 'corrected'
    and not (has_column('chain.' || greek) or has_column('chain.call_' || greek))

union all

select distinct
    'missing_label_bias' as kind,
    format(
        'The trades of {} return {:+.4f} on average, but would return about {:+.4f} with the '
        || 'unlabelled ones, going by a proxy that both kinds have. See '
        || 'missing_label_audit.',
        label, labelled_mean, restored_mean
    ) as message
from {{ ref('missing_label_audit') }}
where is_biased

union all

select
    'symbols_without_closes' as kind,
    format(
        '{} traded symbols have no closes, so no settlement and no check for splits: {}.',
        count(*), {{ first_few('symbol') }}
    ) as message
from {{ ref('traded_symbols') }}
where lacks_closes
having count(*) > 0

union all

select
    'price_basis' as kind,
    format(
        'For {:,} of the names, closes or the chain''s stock price are not at the level of the '
        || 'quotes over some sessions, whose labels are void: {}. See data_faults.',
        count(distinct symbol), {{ first_few('distinct symbol') }}
    ) as message
from {{ ref('basis_checks') }}
having count(*) > 0

union all

select
    'unused_settlement_prices' as kind,
    format(
        'The bars give a settlement_price for {}, whose trades settle at the close all the same. '
        || 'If they settle at the open, give the chain a column is_am_settled.',
        {{ first_few('distinct closes.symbol') }}
    ) as message
from {{ ref('closes') }} as closes
semi join {{ ref('positions') }} as positions
    on closes.symbol = positions.symbol and closes.bar = positions.expiry_bar
anti join {{ ref('index_roots') }} as roots on {{ bare_symbol('closes.symbol') }} = roots.symbol
where
    closes.settlement_price <> closes.close
    and not has_column('chain.is_am_settled')
having count(*) > 0

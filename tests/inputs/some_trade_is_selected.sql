{{ config(enabled=has_study('options')) }}

-- The chain is read again, to say which rule left nothing, only if there is no trade.
with unselected as (
    select structure from {{ ref('structures') }}
    except
    select structure from {{ ref('selections') }}
),

legs as (
    select
        unselected.structure,
        chain.stated_expiration - chain.timestamp
        between setting('min_dte') and setting('max_dte') + 1 as is_in_window,
        is_in_window
        and chain.bid >= setting('min_bid')
        and chain.ask - chain.bid
        <= setting('max_spread') * (chain.bid + chain.ask) / 2 as is_tight,
        is_tight and coalesce(chain.iv_convergence = 'CONVERGED', true) as is_tradable,
        chain.delta
    from {{ ref('stg_chain') }} as chain
    cross join unselected
),

problems as (
    select
        format(
            'No trade was selected: no {} is eligible in {}. Of {:,} quotes, {:,} expire in {} to '
            || '{} days (min_dte, max_dte); {:,} of those have a bid and a narrow spread (min_bid, '
            || 'max_spread); {:,} of those have converged; and {:,} of those have a delta, which '
            || 'must be a decimal (chain_scales) near its target (delta_tolerance).{}',
            unselected.structure, setting('chain'), count(legs.structure),
            count(*) filter (legs.is_in_window), setting('min_dte'), setting('max_dte'),
            count(*) filter (legs.is_tight), count(*) filter (legs.is_tradable),
            count(legs.delta) filter (legs.is_tradable),
            if(setting('method') = 'book', ' method: book derives no deltas.', '')
        ) as message
    from unselected
    left join legs on unselected.structure = legs.structure
    group by unselected.structure
)

{{ refuse('problems') }}

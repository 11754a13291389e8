{{ config(tags='options') }}

-- The holdout decides nothing, unless there is nothing else. A stretch that begins at a restatement
-- is that event's doing, not the input's.
with sessions as (
    select
        symbol,
        {{ is_holdout('timestamp') }} as is_holdout,
        count(*) as n_sessions
    from {{ ref('held_days') }}
    group by symbol, is_holdout
    qualify is_holdout = bool_and(is_holdout) over () and n_sessions >= 10
),

stretches as (
    select checks.*
    from {{ ref('basis_checks') }} as checks
    semi join
        sessions
        on checks.symbol = sessions.symbol and checks.is_holdout = sessions.is_holdout
    anti join {{ ref('restatements') }} as restatements
        on
            checks.symbol = restatements.symbol
            and restatements.bar between checks.bar - 1 and checks.bar + 1
    where checks.kind <> 'far_from_quotes'
),

problems as (
    select
        format(
            case
                when kind in ('closes_early', 'closes_late')
                    then
                        'bars: closes in {0} are shifted: they match the chain''s {2} session '
                        || 'better than their own, for {1}. Correct their dates in bars_sql.'
                when kind = 'chain_off_quotes'
                    then
                        'chain: underlying_price in {0} is not at the level of the quotes, for '
                        || '{1}. It looks adjusted for splits. Map the unadjusted price in '
                        || 'chain_columns, or set it to null there and give bars.'
                else
                    'bars: closes in {0} are not at the chain''s price level, for {1}. They look '
                    || 'adjusted for splits or dividends. Map the unadjusted close in '
                    || 'bars_columns, or correct its unit in bars_scales.'
            end,
            if(kind = 'chain_off_quotes', setting('chain'), setting('bars')),
            {{ first_few("format('{} from {} ({:.3g} times)', symbol, timestamp, ratio)") }},
            if(kind = 'closes_early', 'next', 'previous')
        ) as message
    from stretches
    where not (select bool_or(is_off_scale) from {{ ref('traded_symbols') }})
    group by kind
    having count(distinct symbol) > (select count(*) / 2 from sessions)
    -- One cause can trip several checks, so only the most telling is named.
    order by kind not in ('closes_early', 'closes_late'), kind
    limit 1
)

{{ refuse('problems') }}

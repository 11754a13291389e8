{{ config(enabled=has_study('firms')) }}

-- A panel that was shifted twice shows it two months back, so same_month looks there too.
with offsets as (
    select
        unnest(if(setting('return_timing') = 'same_month', [-2, -1, 0, 1], [-1, 0, 1]))
            as month_offset
    where has_column('firms.ST_REV') and not {{ is_daily() }}
),

development as (
    select * from {{ ref('next_returns') }}
    where not {{ is_holdout('label_end') }}
),

pairs as (
    select
        offsets.month_offset,
        months.reversal,
        others.outcome
    from development as months
    cross join offsets
    inner join development as others
        on months.symbol = others.symbol and months.bar + offsets.month_offset = others.bar
    where months.reversal is not null and others.outcome is not null
),

-- One sort ranks every offset: adding a constant to an offset's ranks leaves r as it is.
ranked as (
    select
        month_offset,
        {{ doubled_rank('by_reversal') }} as x,
        {{ doubled_rank('by_outcome') }} as y
    from pairs
    window
        by_reversal as (order by month_offset, reversal),
        by_outcome as (order by month_offset, outcome)
)

select
    offsets.month_offset,
    count(ranked.x) as n_pairs,
    {{ rank_correlation('ranked.x', 'ranked.y') }} as rank_correlation,
    -- On fewer pairs, chance alone often exceeds one half.
    case
        when n_pairs >= 30 or n_pairs >= 10 and abs(rank_correlation) > 0.9
            then abs(rank_correlation) > 0.5
    end as is_carried
from offsets
left join ranked on offsets.month_offset = ranked.month_offset
group by offsets.month_offset

{{ config(enabled=has_study('options')) }}

-- In trillionths, so that the difference of two days holds nothing of the days before them.
with totals as (
    select
        symbol,
        bar,
        sum((cash * 1e12)::bigint) over history as paid,
        lead(bar) over history as next_bar
    from {{ ref('dividends') }}
    window history as (partition by symbol order by bar)
),

ends as (
    select greatest(last_close_bar, last_quote_bar) as last_close_bar from {{ ref('data_ends') }}
)

select
    totals.symbol,
    unnest(range(totals.bar, coalesce(totals.next_bar, ends.last_close_bar + 1)))::integer as bar,
    totals.paid::bigint as paid
from totals
cross join ends

{{ config(enabled=has_study('options')) }}

-- For the identities. It starts again from the quotes as scanned, and reads nothing of the ledger.
with sizes as (
    select
        structure_id,
        (1 + count(*) // 3000)::ubigint as one_in
    from {{ ref('trades') }}
    group by structure_id
),

sampled_trades as (
    select trades.*
    from {{ ref('trades') }} as trades
    inner join sizes on trades.structure_id = sizes.structure_id
    where hash(trades.symbol, trades.timestamp) % sizes.one_in = 0
),

sampled as (
    select
        labels.label,
        labels.trade_id,
        labels.symbol,
        labels.label_end,
        definitions.sign,
        definitions.exit_rule = 'expiry' and labels.label_end = trades.expiration as is_settled,
        trades.is_am_settled,
        trades.entry_bar,
        definitions.is_rehedged or coalesce(definitions.take_profit, definitions.stop_loss) > 0
            as is_watched,
        labels.window_length
    from {{ ref('option_labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    inner join sampled_trades as trades on labels.trade_id = trades.trade_id
    where labels.value is not null
),

days as (
    select
        sampled.*,
        sessions.bar,
        sessions.timestamp,
        legs.* exclude (trade_id, symbol)
    from {{ ref('trade_legs') }} as legs
    inner join sampled on legs.trade_id = sampled.trade_id
    cross join
        unnest(
            if(sampled.is_watched, range(sampled.window_length + 1), [0, sampled.window_length])
        ) as offsets (day)
    inner join {{ ref('sessions') }} as sessions on sampled.entry_bar + offsets.day = sessions.bar
),

quotes as (
    select distinct
        quotes.* replace (
            coalesce(faults.bid_as_used, quotes.bid) as bid,
            coalesce(faults.ask_as_used, quotes.ask) as ask
        )
    from {{ ref('held_quotes') }} as quotes
    -- A join on one column is applied in the scan itself.
    semi join days as strikes using (strike_id)
    semi join days using (strike_id, timestamp, is_call)
    left join {{ ref('data_faults') }} as faults
        on
            quotes.strike_id = faults.strike_id and quotes.timestamp = faults.timestamp
            and quotes.is_call = (faults.right = 'call')
),

-- Only whether a leg is quoted, a delta that the vendor left out and a replaced S come from here.
marks as (
    select *
    from {{ ref('contract_marks') }}
    semi join days as strikes using (strike_id)
    semi join days using (strike_id, timestamp, is_call)
),

legs as (
    select distinct on (days.label, days.trade_id, days.bar, days.leg)
        days.*,
        days.is_settled and days.timestamp = days.label_end as is_settlement,
        is_settlement and days.expiration = days.timestamp as is_expiring,
        case
            when is_settlement then if(days.is_am_settled, closes.settlement_price, closes.close)
            when marks.spot is distinct from marks.spot_as_given then marks.spot
            when {{ chain_has_spot() }} then {{ positive('quotes.spot') }}
            else closes.close
        end as stock_price,
        case
            when is_expiring and days.is_call then greatest(stock_price, days.strike) - days.strike
            when is_expiring then days.strike - least(stock_price, days.strike)
            when marks.mid is not null then quotes.bid + (quotes.ask - quotes.bid) / 2
        end as leg_price,
        if(is_expiring, 0, quotes.ask - leg_price) as half_spread,
        case
            when marks.is_delta_derived then marks.delta
            when marks.delta is not null then if(days.is_call, quotes.delta, -abs(quotes.delta))
        end as leg_delta
    from days
    left join quotes using (strike_id, timestamp, is_call)
    left join marks using (strike_id, timestamp, is_call)
    left join {{ ref('closes') }} as closes on days.symbol = closes.symbol and days.bar = closes.bar
)

select
    label,
    trade_id,
    symbol,
    bar,
    timestamp,
    bar = entry_bar as is_entry,
    timestamp = label_end as is_exit,
    case when count(leg_price) = count(*) then sum(sign * quantity * leg_price) end as worth,
    case when count(leg_price + leg_delta) = count(*) then sum(sign * quantity * leg_delta) end
        as delta,
    sum(abs(quantity) * half_spread) as half_spread,
    sum(if(is_expiring, 0, abs(quantity))) as n_contracts,
    arg_min_null(stock_price, (expiration, leg)) as spot
from legs
group by all

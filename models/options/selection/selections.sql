{{ config(enabled=has_study('options')) }}

with legs as not materialized (
    select * from {{ ref('chosen_legs') }}
),

-- Sums are rounded, so that equal distances tie. A straddle has only one.
found as (
    select
        choice_id,
        count(distinct case when rule <> 'pair' then hash(tenor, is_call, strike) end)
        + count(case when rule = 'pair' then 1 end) as n_contracts,
        coalesce(
            max(case when rule = 'pair' then distance end),
            round(sum(if(tenor = 0, distance, 0)), 9)
        ) as distance,
        min(strike) as strike,
        min(case when tenor = 0 then root_number end) as root_number,
        -- Later expirations are judged in the same way, after the first.
        sum(if(tenor > 0, days_off, 0))::integer as later_days_off,
        round(sum(if(tenor > 0, distance, 0)), 9) as later_distance,
        sum(expiry_bar)::integer as later_bars,
        max(case when is_call then signal_delta end) as call_delta,
        max(case when not is_call then signal_delta end) as put_delta,
        -- Hashed twice: hash() takes in its last argument by XOR, which a sum would partly undo.
        sum(hash(hash(leg, root, expiration, strike))) as contracts
    from legs
    group by choice_id
),

chosen as (
    select
        choices.*,
        found.call_delta,
        found.put_delta,
        structures.entry_lag,
        structures.days_quoted,
        coalesce(quoted_until.bar + 1, 0) as quoted_until,
        -- What settles at the open no longer trades that day, whatever quote a vendor carries over.
        choices.expiry_bar - if(
            choices.is_am_settled and structures.n_tenors = 1 and setting('method') = 'corrected',
            1, 0
        ) as last_traded_bar,
        found.contracts,
        if(structures.balance, choices.bar, 0) as balanced_on
    from found
    inner join {{ ref('expiration_choices') }} as choices
        on
            found.choice_id = choices.choice_id and found.root_number = choices.root_number
            and choices.tenor = 0
    inner join {{ source('input', 'structures') }} as structures
        on choices.structure_id = structures.structure_id
    left join {{ ref('calendar_days') }} as quoted_until
        on choices.expiration - structures.days_left_quoted = quoted_until.day
    where
        found.n_contracts = structures.n_legs
        and (not structures.balance or found.call_delta > 0 and found.put_delta < 0)
    qualify row_number() over (
        partition by choices.structure_id, choices.symbol, choices.bar
        order by
            choices.days_off, found.distance, choices.expiration, found.later_days_off,
            found.later_distance, found.later_bars, found.strike, choices.is_am_settled,
            choices.root, found.contracts
    ) = 1
),

numbered as (
    select
        *,
        row_number() over (order by structure_id, symbol, bar)::integer as trade_id
    from chosen
)

select
    trade_id,
    -- Trades of the same contracts are one position, unless each has quantities of its own.
    min(trade_id) over (partition by structure_id, symbol, contracts, balanced_on) as position_id,
    choice_id,
    structure_id,
    symbol,
    timestamp,
    root,
    expiration,
    is_am_settled,
    call_delta,
    put_delta,
    bar as signal_bar,
    bar + entry_lag as entry_bar,
    expiry_bar,
    least(greatest(entry_bar + days_quoted, quoted_until), last_traded_bar) as last_quoted_bar
from numbered

{{ config(enabled=has_study('options')) }}

with doubted as (
    select
        timestamp,
        unnest(doubted_strikes) as strike_id
    from {{ ref('held_days') }}
    union
    select
        days.timestamp,
        held.strike_id
    from {{ ref('held_days') }} as days
    semi join {{ ref('futures_symbols') }} as futures on days.symbol = futures.symbol
    inner join {{ ref('held_strikes') }} as held
        on
            days.symbol = held.symbol
            and days.timestamp between held.first_session and held.last_session
),

-- Options on a future are judged against that future, which is their expiration's parity price.
strikes as (
    select
        evidence.*,
        held.strike_id,
        held.holds_call,
        held.holds_put,
        futures.symbol is not null as is_on_future,
        if(is_on_future, forwards.parity_price, evidence.spot) as level,
        {{ quoted_mid('call_bid', 'call_ask', 'true', 'evidence.strike', 'level') }}
            as own_call_mid,
        {{ quoted_mid('put_bid', 'put_ask', 'false', 'evidence.strike', 'level') }} as own_put_mid,
        abs(evidence.strike + own_call_mid - own_put_mid - level)
        > 0.02 * level + (call_ask - call_bid + put_ask - put_bid) / 2 as breaks_parity
    from {{ ref('evidence') }} as evidence
    inner join {{ ref('held_strikes') }} as held using (symbol, root, expiration, strike)
    semi join
        doubted
        on held.strike_id = doubted.strike_id and evidence.timestamp = doubted.timestamp
    left join {{ ref('futures_symbols') }} as futures on evidence.symbol = futures.symbol
    left join {{ ref('parity_prices') }} as forwards
        on
            evidence.symbol = forwards.symbol and evidence.bar = forwards.bar
            and evidence.root = forwards.root and evidence.expiration = forwards.expiration
    where
        setting('method') = 'corrected'
        and evidence.timestamp between held.first_session and held.last_session
),

-- A call is worth no more than one at a lower strike, and no less than it less the strikes' gap.
bounded as (
    {% for side, sign in [('call', 1), ('put', -1)] %}
        select
            own.symbol,
            own.timestamp,
            own.expiration,
            own.strike,
            own.strike_id,
            {{ sign }} = 1 as is_call,
            own.is_on_future,
            own.level,
            own.breaks_parity,
            own.own_{{ side }}_mid is not null as is_quoted,
            own.{{ side }}_bid as bid_as_given,
            own.{{ side }}_ask as ask_as_given,
            max(other.{{ side }}_bid - greatest({{ sign }} * (own.strike - other.strike), 0))
                as low,
            min(other.{{ side }}_ask + greatest({{ sign }} * (other.strike - own.strike), 0))
                as high
        from strikes as own
        left join {{ ref('evidence') }} as other
            on
                own.symbol = other.symbol and own.bar = other.bar and own.root = other.root
                and own.expiration = other.expiration and own.strike <> other.strike
                and other.{{ side }}_mid is not null
        where own.holds_{{ side }}
        group by all
        {{ 'union all' if loop.first }}
    {% endfor %}
),

narrowed as (
    select
        *,
        is_quoted and {{ is_wide('bid_as_given', 'ask_as_given') }}
        and greatest(bid_as_given, low) <= least(ask_as_given, high) + 1e-9 as is_narrowed,
        if(is_narrowed, least(ask_as_given, high), ask_as_given) as ask,
        if(is_narrowed, least(greatest(bid_as_given, low), ask), bid_as_given) as bid
    from bounded
)

select
    *,
    case
        when not is_quoted then null
        when breaks_parity and greatest(bid_as_given - high, low - ask_as_given) > 0.01 * level
            then 'impossible_quote'
        when ask > greatest(level, strike) then 'absurd_ask'
        when ask - bid < ask_as_given - bid_as_given - 1e-9 then 'wide_quote'
    end as kind
from narrowed

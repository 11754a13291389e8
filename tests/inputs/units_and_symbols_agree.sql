{{ config(tags='options') }}

with symbols as (
    select * from {{ ref('traded_symbols') }}
),

problems as (
    select
        format(
            'chain: strikes in {} are not in the units of the stock price, for {}. If they are '
            || 'multiplied by 1000, set strike: 0.001 in chain_scales; if they are not, '
            || 'though the preset expects it, set strike: 1.',
            setting('chain'), {{ first_few('symbol') }}
        ) as message
    from symbols
    where is_off_scale
    having count(*) > 0

    union all
    select
        format(
            'bars: {} has no close for {} of the {} symbols traded, such as {}. Both inputs must '
            || 'name symbols alike and cover the same dates: see bars_columns, chain_columns '
            || 'and symbol.',
            coalesce(setting('bars'), setting('chain')), count(*) filter (lacks_closes), count(*),
            {{ first_few('case when lacks_closes then symbol end') }}
        ) as message
    from symbols
    having count(*) filter (lacks_closes) > count(*) / 2

    union all
    select
        format(
            'chain: the median implied_vol of the trades in {} is {:.4g}, where 0.25 means 25%. '
            || 'If it is in percent, set implied_vol: 0.01 in chain_scales.',
            setting('chain'), median(iv_atm)
        ) as message
    from {{ ref('trades') }}
    having
        not (select bool_or(is_off_scale) from symbols)
        -- A volatility over 400% is believed if the premium is anywhere near what it implies.
        and (
            median(iv_atm) < 0.01
            or median(iv_atm) > 4
            and coalesce(
                median(iv_atm * sqrt(dte_calendar / 365) * strike / abs(entry_mid)) > 25, true
            )
        )

    union all
    select
        format(
            'chain: most deltas in {} lie outside -1 to 1. If they are in percent, set '
            || 'delta: 0.01 in chain_scales.',
            setting('chain')
        ) as message
    from {{ ref('held_quotes') }}
    where is_held
    having avg((abs({{ observed('delta') }}) > 1.05)::integer) > 0.5
)

{{ refuse('problems') }}

{{ config(enabled=has_study('options')) }}

{% set no_action = "'(CASH[ _]?)?DIV(IDEND)?|NONE|NULL|N/?A|NAN|-|0'" %}

with tested as (
    select
        closes.*,
        close_ratio / adj_factor_ratio as adjusted_ratio,
        case
            when is_new_security then 'new_security'
            when
                not regexp_full_match(adjustment_reason, {{ no_action }})
                or {{ is_outside('adjustment_factor', "setting('action_band')") }}
                or {{ is_outside('adj_factor_ratio', "setting('action_band')") }}
                then 'recorded_action'
            when {{ is_jump('close_ratio') }} and futures.symbol is null then 'jump'
        end as event,
        coalesce(
            {{ is_outside('close_ratio', "setting('jump_band')") }}
            or {{ is_outside('adjustment_factor', "setting('jump_band')") }},
            false
        ) as is_book_restatement
    from {{ ref('closes') }} as closes
    left join {{ ref('futures_symbols') }} as futures on closes.symbol = futures.symbol
)

select
    symbol,
    timestamp,
    bar,
    previous_bar,
    price,
    previous_price,
    event,
    is_book_restatement,
    -- adj_factor accounts for an action if it moves as the record says, or else as the close does.
    coalesce(
        event = 'recorded_action' and abs(adj_factor_ratio - 1) > 1e-6 and case
            when adjustment_factor <> 1 then abs(adj_factor_ratio / adjustment_factor - 1) < 0.02
            when {{ is_outside('adj_factor_ratio', "setting('action_band')") }} then true
            else not {{ is_outside('adjusted_ratio', "setting('blind_jump_band')") }}
        end,
        false
    ) as is_adjusted_for
from tested
where event is not null or is_book_restatement

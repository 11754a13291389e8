{#- The mid of a quoted leg, else NULL. A zero bid is a price unless the quote is a stub. -#}
{% macro quoted_mid(bid, ask, is_call, strike, spot) -%}
    case
        when not ({{ ask }} > 0 and {{ bid }} >= 0 and {{ bid }} <= {{ ask }}) then null
        when {{ bid }} > 0 then ({{ bid }} + {{ ask }}) / 2
        when
            if({{ is_call }}, {{ spot }} - {{ strike }}, {{ strike }} - {{ spot }})
            > setting('stub_moneyness') * {{ spot }}
            then null
        when {{ ask }} > greatest({{ spot }}, {{ strike }}) then null
        else ({{ bid }} + {{ ask }}) / 2
    end
{%- endmacro %}


{#- The book drops a held leg that has no bid. -#}
{% macro held_mid(bid, ask, is_call, strike, spot) -%}
    case when setting('method') = 'corrected' or {{ bid }} >= setting('min_bid') then
        {{ quoted_mid(bid, ask, is_call, strike, spot) }}
    end
{%- endmacro %}


{#- One leg's delta as the vendor gave it. Zero on both legs is a filler. So is zero beside a
    blank, unless nobody bids for the leg. -#}
{% macro vendor_delta(own, opposite, bid='null') -%}
    case when {{ own }} <> 0 or coalesce({{ opposite }} <> 0, {{ bid }} = 0) then {{ own }} end
{%- endmacro %}


{#- The forward that put-call parity implies. A leg whose opposite is unquoted takes S. -#}
{% macro parity_forward(strike, call_mid, put_mid, spot) -%}
    coalesce({{ strike }} + {{ call_mid }} - {{ put_mid }}, {{ spot }})
{%- endmacro %}


{#- What Black's model inverts: the price of whichever leg is out of the money on that forward. -#}
{% macro time_value(strike, call_mid, put_mid, spot) -%}
    least(
        {{ call_mid }},
        {{ put_mid }},
        case when {{ put_mid }} is null then {{ call_mid }} - {{ spot }} + {{ strike }} end,
        case when {{ call_mid }} is null then {{ put_mid }} + {{ spot }} - {{ strike }} end
    )
{%- endmacro %}


{#- What a list of legs is worth at expiration. greatest() skips NULLs, so the case keeps one. -#}
{% macro payoff(legs, spot) -%}
    case when {{ spot }} is not null then list_sum(list_transform(
        {{ legs }},
        lambda leg: leg.quantity * greatest(if(leg.is_call, 1, -1) * ({{ spot }} - leg.strike), 0)
    )) end
{%- endmacro %}


{#- Of a quote that has a bid: whether it may be selected. -#}
{% macro is_liquid(quote, min_bid, max_spread) -%}
    (
        {{ quote }}.bid >= {{ min_bid }}
        and ({{ quote }}.ask - {{ quote }}.bid) / (({{ quote }}.bid + {{ quote }}.ask) / 2)
        <= {{ max_spread }}
    )
{%- endmacro %}


{#- In a group of scored strikes: the value at the least distance, then the lower strike, and
    then the first root. -#}
{% macro at_nearest(value) -%}
    arg_min_null(
        {{ value }},
        ((distance * 2 ** 58)::bigint::hugeint << 56)
        + ((strike * 1e4)::bigint * 65536 + root_number)
    )
{%- endmacro %}


{#- One expiration of one root on one day. It depends on no other row. -#}
{% macro listing_id(symbol, day, root, expiration) -%}
    hash(text_key({{ symbol }}), {{ day }}, text_key({{ root }}), {{ expiration }})
{%- endmacro %}


{% macro exit_reasons() -%}
    enum('scheduled', 'take_profit', 'stop_loss')
{%- endmacro %}


{% macro is_wide(bid, ask) -%}
    {{ ask }} - {{ bid }} > greatest(0.25, ({{ ask }} + {{ bid }}) / 4) + 1e-9
{%- endmacro %}

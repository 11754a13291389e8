{#- NaN, infinity and the vendors' -99.99 all mean that there is no value. -#}
{% macro observed(value) -%}
    case when isfinite({{ value }}) and abs({{ value }} + 99.99) > 1e-5 then {{ value }} end
{%- endmacro %}


{#- NaN sorts above infinity, so one range excludes both. -#}
{% macro positive(value) -%}
    case when {{ value }} > 0 and {{ value }} < 'infinity'::double then {{ value }} end
{%- endmacro %}


{% macro price(value) -%}
    case when {{ value }} between 0 and 1e6 then {{ value }} end
{%- endmacro %}


{#- pandas writes 10 as 10.0 in a column that has a blank. -#}
{% macro code(text) -%}
    regexp_replace({{ text }}, '\.0+$', '')
{%- endmacro %}


{#- A put's delta is negative, whichever sign the vendor prints. -#}
{% macro signed_delta(delta, is_call) -%}
    case when abs({{ delta }}) <= 1.05 then if({{ is_call }}, {{ delta }}, -abs({{ delta }})) end
{%- endmacro %}


{#- One contract's strike may differ in its last bits from file to file. round() is slower. -#}
{% macro strike_key(strike) -%}
    floor({{ strike }} * 1e4 + 0.5) / 1e4
{%- endmacro %}


{#- A stock cannot lose more than everything. JKP's returns are net of the risk-free rate. -#}
{% macro lowest_return() -%}
    if(setting('firms_format') = 'jkp', -1.02, -1)
{%- endmacro %}


{#- Of a row of the chain. An adjusted contract delivers something other than 100 shares, and its
    root gains a digit. -#}
{% macro is_non_standard() -%}
    (
        coalesce(is_non_standard, false)
        or coalesce(contract_size > 0 and contract_size <> 100, false)
        or coalesce(
            has_column('chain.root')
            and not starts_with(upper(symbol), root)
            and (regexp_full_match(root, '[A-Z]+\d|\d[A-Z]+') or root[:-2] = symbol and root[-1] < 'A'),
            false
        )
    )
{%- endmacro %}


{#- An index's symbol without the marks that vendors add: ^SPX, $SPX.X, _SPX. -#}
{% macro bare_symbol(symbol) -%}
    regexp_extract(upper({{ symbol }}), '^[$^._]*([A-Z]+)(\.X)?$', 1)
{%- endmacro %}

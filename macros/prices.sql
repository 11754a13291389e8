{#- Of a ratio of closes. The band is narrower unless every file records corporate actions. -#}
{% macro is_jump(ratio) -%}
    {{ is_outside(
        ratio, "if(setting('has_action_records'), setting('jump_band'), setting('blind_jump_band'))"
    ) }}
{%- endmacro %}


{% macro is_at_close(spot, close) -%}
    coalesce(abs({{ spot }} / {{ close }} - 1) <= 0.005, false)
{%- endmacro %}


{#- 1 or -1 where a ratio is over `limit` above or below 1, and 0 where it is not. -#}
{% macro side_beyond(ratio, limit) -%}
    (sign({{ ratio }} - 1) * (abs({{ ratio }} - 1) > {{ limit }})::integer)::integer
{%- endmacro %}

{#- Parallel sums of doubles differ from run to run. Sums of integers do not. -#}
{% macro exact_sum(value, over='') -%}
    ((sum((({{ value }}) * 2 ** 60)::hugeint){{ ' over ' ~ over if over }})::double / 2 ** 60)
{%- endmacro %}


{% macro exact_mean(value) -%}
    ({{ exact_sum(value) }} / nullif(count({{ value }}), 0))
{%- endmacro %}


{#- Twice the average rank over a named window: an integer, whatever the ties. -#}
{% macro doubled_rank(ordering) -%}
    (rank() over {{ ordering }} + count(*) over {{ ordering }})
{%- endmacro %}


{#- Pearson's r from sums. NULL, not NaN, when either side is constant. -#}
{% macro correlation(n, x, y, xx, yy, xy) -%}
    ({{ n }} * {{ xy }} - {{ x }} * {{ y }})::double / sqrt(
        nullif(greatest({{ n }} * {{ xx }} - {{ x }} * {{ x }}, 0), 0)::double
        * nullif(greatest({{ n }} * {{ yy }} - {{ y }} * {{ y }}, 0), 0)::double
    )
{%- endmacro %}


{% macro is_outside(ratio, band) -%}
    ({{ ratio }} not between ({{ band }})[1] and ({{ band }})[2])
{%- endmacro %}


{#- A trade's sum over its `n_legs` legs, whatever their order: two doubles add up the same either
    way, and more are first made whole numbers of a small unit. NaN if any leg lacks the value. -#}
{% macro sum_of_legs(value, per_unit) -%}
    sum(coalesce(if(n_legs > 2, floor(({{ value }}) * {{ per_unit }} + 0.5), {{ value }}), 'nan'))
    / if(n_legs > 2, {{ per_unit }}, 1)
{%- endmacro %}


{% macro rank_sums(x, y) -%}
    sum({{ x }}) as sum_x,
    sum({{ y }}) as sum_y,
    sum({{ x }}::bigint * {{ x }}) as sum_xx,
    sum({{ y }}::bigint * {{ y }}) as sum_yy,
    sum({{ x }}::bigint * {{ y }}) as sum_xy
{%- endmacro %}


{% macro rank_correlation(x, y) -%}
    {{ correlation(
        'count(*)', 'sum(' ~ x ~ ')', 'sum(' ~ y ~ ')', 'sum(' ~ x ~ ' * ' ~ x ~ ')',
        'sum(' ~ y ~ ' * ' ~ y ~ ')', 'sum(' ~ x ~ ' * ' ~ y ~ ')'
    ) }}
{%- endmacro %}

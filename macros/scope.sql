{#- With no input var both studies build, on simulated data. Otherwise each needs its own input. -#}
{% macro has_study(study) %}
    {% set is_given = {'options': var.has_var('chain'), 'firms': var.has_var('firms')} %}
    {{ return(is_given[study] or true not in is_given.values()) }}
{% endmacro %}


{% macro is_in_date_range(day) -%}
    (setting('start_date') is null or {{ day }} >= setting('start_date')::date)
    and (setting('end_date') is null or {{ day }} <= setting('end_date')::date)
{%- endmacro %}


{% macro is_holdout(day) -%}
    coalesce({{ day }} >= setting('holdout_start')::date, false)
{%- endmacro %}


{#- End a test on the user's input: fail with the message, since dbt would only count the rows. -#}
{% macro refuse(problems) -%}
    select message
    from (select string_agg(message, chr(10) order by message) as message from {{ problems }})
    where case when message is not null {{ 'and false' if flags.EMPTY }} then error(message) end
{%- endmacro %}


{% macro first_few(text) -%}
    array_to_string(min({{ text }}, 3), ', ')
{%- endmacro %}


{% macro chain_has_spot() -%}
    (
        has_column('chain.underlying_price') or has_column('chain.underlying_bid')
        or has_column('chain.index_price')
    )
{%- endmacro %}


{% macro is_input_of(input, study) -%}
    ({{ input }} in ('signals', 'rates') or ({{ input }} = 'firms') = ({{ study }} = 'firms'))
{%- endmacro %}


{#- ref() without the database's name, for a view that is published along with its parents. -#}
{% macro beside(model) -%}
    {{ ref(model).include(database=false) }}
{%- endmacro %}


{% macro is_daily() -%}
    (setting('frequency') = 'daily')
{%- endmacro %}


{% macro is_in_fold(rows, folds) -%}
    (
        {{ rows }}.missing_cause is null
        and not {{ rows }}.is_holdout
        and (
            {{ rows }}.timestamp between {{ folds }}.val_start and {{ folds }}.val_end
            or {{ rows }}.timestamp between {{ folds }}.train_start and {{ folds }}.train_end
            and {{ rows }}.scheduled_end < {{ folds }}.purge_from
        )
    )
{%- endmacro %}

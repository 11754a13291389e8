{#- The scratch database has no readers, so a model replaces its table in one statement.
    dbt's own `table` builds, renames and drops, which adds up to a second a build. -#}
{% materialization scratch_table, adapter='duckdb' %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('main') %}
        create or replace table {{ this }} as (
            {{ sql }}
        )
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

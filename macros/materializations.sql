{#- A table that is kept for as long as its SQL, the settings that it reads and its parents are
    unchanged. The plugin keeps that record.

    A model whose `meta.split_by` names a parent's column is built one range of it at a time, when
    the whole would not fit in memory. The model must have that column too. -#}
{% materialization cached_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set node = model.unique_id %}
    {% set plan = call_plugin('plan', node=node, sql=compiled_code, is_forced=should_full_refresh()) %}
    {% if plan == 'keep' %}
        {% call noop_statement('main', 'KEPT') %}{{ compiled_code }}{% endcall %}
    {% else %}
        {{ run_hooks(pre_hooks) }}
        {% set column = model.config.meta.get('split_by') %}
        {% set slices = call_plugin('slices', column=column) if column else ['true'] %}
        {% call statement('main', language=model.language) -%}
            {%- if model.language == 'python' -%}
                {{- py_write_table(false, this, compiled_code) -}}
            {%- elif plan == 'create' %}
                {% for slice in slices %}
                    {{ 'create table %s as' % this if loop.first else '; insert into %s' % this }}
                    select * from ({{ compiled_code }}
                    ) where {{ slice }}
                {% endfor %}
            {% else %}
                delete from {{ this }} where {{ plan }};
                insert into {{ this }} select * from ({{ compiled_code }}
                ) where {{ plan }}
            {% endif %}
        {%- endcall %}
        {{ run_hooks(post_hooks) }}
        {% if model.language == 'sql' %}{% do adapter.commit() %}{% endif %}
        {% do call_plugin('record', node=node) %}
    {% endif %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}


{#- The same, for a scan whose rows of one `timestamp` depend on that day's quotes alone. If only
    files have changed, it reads only their days again. -#}
{% materialization incremental_scan, adapter='duckdb' %}
    {{ return(materialization_cached_table_duckdb()) }}
{% endmaterialization %}

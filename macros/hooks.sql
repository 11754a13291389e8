{#- dbt-duckdb reaches a plugin from Jinja only through store_relation. -#}
{% macro call_plugin(step) %}
    {% set request = {'step': step, 'arguments': kwargs} %}
    {% do adapter.store_relation('quantlabels', none, [], '', '', request) %}
    {{ return(request['result']) }}
{% endmacro %}


{% macro runs_hooks() %}
    {{ return(execute and flags.WHICH in ('build', 'run', 'test')) }}
{% endmacro %}


{#- dbt's `var` would render a user's text as Jinja, so the vars are taken as they were given.
    The hook's SQL is empty, or fails with the reason that the inputs were refused. -#}
{% macro open_inputs() %}
    {% if runs_hooks() %}
        {{ call_plugin(
            'open',
            given=invocation_args_dict.get('vars') or {},
            nodes=graph.nodes.values() | selectattr('config.enabled') | list
            + graph.sources.values() | list,
            selected=selected_resources,
            is_full_refresh=flags.FULL_REFRESH,
        ) }}
    {% endif %}
{% endmacro %}


{% macro publish(results) %}
    {% if runs_hooks() %}
        {% set statuses = {} %}
        {% for result in results %}
            {% do statuses.update({result.node.unique_id: result.status | string}) %}
        {% endfor %}
        {% for line in call_plugin('close', statuses=statuses) %}
            {% do log(line, info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

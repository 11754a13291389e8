{#- The docs site lists what a user gets. A table whose YAML gives its columns' types is published
    with exactly those, whatever else its scratch table holds. This ends the adapter's own query. -#}
{% macro duckdb__get_catalog_results_sql() -%}
    , declared (table_database, table_schema, table_name, column_name, column_index, column_type)
    as (
        select null, null, null, null, 0, null where false
        {%- for node in graph.nodes.values() | list + graph.sources.values() | list %}
            {%- for column in node.get('columns', {}).values() if column.data_type %}
                union all select
                    '{{ node.database }}', '{{ node.schema }}', '{{ node.name }}',
                    '{{ column.name }}', {{ loop.index }}, upper('{{ column.data_type }}')
            {%- endfor %}
        {%- endfor %}
    )

    select
        *,
        coalesce(
            (select any_value(table_type) from tables where tables.table_name = listed.table_name),
            'BASE TABLE'
        ) as table_type,
        null as table_comment,
        null as column_comment,
        null as table_owner
    from (
        select * from declared
        union all by name
        select * exclude (column_comment) replace (
            regexp_replace(column_type, '^ENUM.*', 'VARCHAR') as column_type
        )
        from columns
        anti join declared using (table_schema, table_name)
    ) as listed
    order by table_schema, table_name, column_index
{%- endmacro %}

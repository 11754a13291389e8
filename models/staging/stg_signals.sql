{{ config(materialized='view') }}

-- The panel's own columns need no timing: they are known by their row's decision.
{% for input in ['signals', 'firms'] %}
    select
        names.signal_id,
        stacked.timestamp,
        stacked.symbol,
        stacked.__value as signal_value,
        {{ "has_column('signals.__is_known_at')" if input == 'signals' else 'false' }}
            as is_known_at
    from (
        unpivot (
            -- The extra column lets the query stand when there is no signal.
            select  -- noqa: LT09
                timestamp,  -- noqa: PRS
                symbol,
                columns(lambda name: list_contains(setting('{{ input }}_scored'), name))::double
            from (
                select
                    *,
                    null as __none
                from {{ source('input', input) }}
                where {{ is_in_date_range('timestamp') if input == 'firms' else 'true' }}
            )
        )
        on columns(* exclude (timestamp, symbol))
        into name __column value __value
    ) as stacked
    inner join {{ source('input', 'signal_names') }} as names
        on stacked.__column = names.column_name and names.is_characteristic = {{ input == 'firms' }}
    where {{ observed('stacked.__value') }} is not null
    {{ 'union all' if loop.first }}
{% endfor %}

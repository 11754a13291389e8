with problems as (
    select
        format(
            'signals: no timestamp and symbol in {} matches a row of the study. Its keys look like '
            || '{}; the study''s look like {}. Check signals_columns.',
            setting('signals'),
            (
                select {{ first_few("symbol || ' on ' || timestamp") }}
                from {{ source('input', 'signals') }}
            ),
            (select min(symbol) || ' on ' || min(timestamp) from {{ ref('labels') }})
        ) as message
    where
        setting('signals') is not null
        and not exists (
            select 1
            from {{ ref('matched_signals') }} as matched
            inner join {{ ref('labels') }} using (label, symbol, period)
            inner join {{ source('input', 'signal_names') }} as names
                on matched.signal_id = names.signal_id and not names.is_characteristic
            limit 1  -- noqa: AM09
        )
)

{{ refuse('problems') }}

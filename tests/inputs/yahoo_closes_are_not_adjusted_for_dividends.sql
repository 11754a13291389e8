{{ config(tags='options') }}
-- depends_on: {{ ref('stg_bars') }}

-- By default yfinance drops Adj Close, and puts it in Close.
with problems as (
    select
        format(
            'bars: {} has dividends but no Adj Close, so its Close looks adjusted for them. '
            || 'Download it with auto_adjust=False. If you did, set adjusted_close: Close in '
            || 'bars_columns.',
            setting('bars')
        ) as message
    from {{ source('input', 'bars') }}
    where
        has_column('bars.split_adjusted_close') and not has_column('bars.adjusted_close')
        and dividend > 0
    having count(*) > 0
)

{{ refuse('problems') }}

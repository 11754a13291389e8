with windows as not materialized (
    select
        label,
        timestamp,
        symbol,
        greatest(label_end, scheduled_end) as last_session
    from {{ ref('labels') }}
    where not {{ is_holdout('timestamp') }}
),

forbidden as (
    select
        spans.*,
        folds.fold
    from (select distinct * exclude (symbol) from windows) as spans
    inner join {{ source('input', 'label_definitions') }} as definitions
        on spans.label = definitions.label
    inner join {{ ref('cv_folds') }} as folds on definitions.study = folds.study
    where
        spans.timestamp < folds.val_start and spans.last_session >= folds.val_start
        or spans.last_session >= setting('holdout_start')::date
),

suspects as (
    select
        fold_rows.*,
        forbidden.last_session
    from {{ ref('fold_rows') }} as fold_rows
    -- The join on the date alone lets the scan skip every other day.
    semi join forbidden as days on fold_rows.timestamp = days.timestamp
    inner join forbidden
        on
            fold_rows.label = forbidden.label and fold_rows.fold = forbidden.fold
            and fold_rows.timestamp = forbidden.timestamp
)

select * exclude (last_session)
from windows
semi join suspects using (label, timestamp, symbol, last_session)

union all by name

select * from {{ ref('fold_rows') }}
where timestamp >= setting('holdout_start')::date

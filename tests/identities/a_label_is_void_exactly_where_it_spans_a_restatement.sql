{{ config(tags='options') }}

-- By dates and the restatements themselves, not by regime IDs. An earlier cause takes precedence.
with spanning as (
    select distinct
        labels.label,
        labels.trade_id
    from {{ ref('option_labels') }} as labels
    inner join {{ ref('restatements') }} as restatements
        on
            labels.symbol = restatements.symbol and restatements.reason is not null
            and restatements.timestamp between labels.timestamp + 1 and labels.label_end
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label
    where
        coalesce(labels.missing_cause, '')
        not in ('no_entry_quote', 'window_past_end', 'exit_after_expiry')
        and (
            setting('method') = 'corrected'
            or definitions.exit_rule = 'expiry' and labels.label_end = labels.scheduled_end
        )
),

voided as (
    select
        label,
        trade_id
    from {{ ref('option_labels') }}
    where missing_cause = 'corporate_action'
)

select *
from spanning
full join voided using (label, trade_id)
where spanning.trade_id is null or voided.trade_id is null

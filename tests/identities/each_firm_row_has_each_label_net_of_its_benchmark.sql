{{ config(tags='firms') }}

-- Sums of hashes show that two relations hold the same windows, without a join of all their rows.
{% set checksum %}
    sum(hash(hash(row_id, bar, ret, size, peer_group, decision_date, entry_date, label_end)))
{% endset %}

-- A neutral label is its return less one number for each group, and averages zero there.
with groups as (
    select
        labels.label,
        definitions.benchmark,
        count(*) as n_rows,
        {{ checksum }} as checksum,
        min(labels.ret - labels.value) as least_benchmark,
        max(labels.ret - labels.value) as greatest_benchmark,
        sum(labels.value * if(definitions.value_weighted, labels.size, 1))
        / sum(if(definitions.value_weighted, labels.size, 1)) filter (labels.value is not null)
            as mean,
        max(rates.rate * date_diff('day', labels.entry_date, labels.label_end) / 365) as interest
    from {{ ref('firm_labels') }} as labels
    inner join {{ source('input', 'label_definitions') }} as definitions
        on labels.label = definitions.label and labels.window_id = definitions.window_id
    left join {{ ref('daily_rates') }} as rates
        on setting('has_risk_free') and labels.decision_date = rates.timestamp
    group by
        labels.label, definitions.benchmark, labels.bar,
        if(definitions.benchmark = 'group', labels.peer_group, '')
),

returns as (
    select
        window_id,
        {{ checksum }} as checksum
    from {{ ref('firm_returns') }}
    group by window_id
)

select label
from groups
where
    greatest_benchmark - least_benchmark > 1e-9 or abs(case benchmark
        when 'none' then greatest_benchmark
        when 'risk_free' then greatest_benchmark - interest
        else mean
    end) > 1e-9

union all

select definitions.label
from {{ source('input', 'label_definitions') }} as definitions
left join groups on definitions.label = groups.label
left join returns on definitions.window_id = returns.window_id
where definitions.study = 'firms'
group by definitions.label, definitions.form
having
    sum(groups.checksum) is distinct from max(returns.checksum)
    or definitions.form in ('monthly', 'daily')
    and coalesce(sum(groups.n_rows), 0) <> (select count(*) from {{ ref('firm_periods') }})

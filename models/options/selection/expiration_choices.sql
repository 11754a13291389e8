{{ config(enabled=has_study('options')) }}

{% set expiration %}
    tenors.structure_id, tenors.tenor, listed.symbol, days.bar, listed.expiration,
    listed.is_am_settled
{% endset %}

with recursive tenors as (
    select distinct
        structures.*,
        legs.tenor,
        legs.dte,
        legs.min_dte,
        legs.max_dte
    from {{ source('input', 'structure_legs') }} as legs
    inner join {{ source('input', 'structures') }} as structures using (structure_id)
),

-- Before 2010, the strikes of one expiration were spread over several roots. They share a row_id.
in_range as (
    select
        rank() over by_expiration as row_id,
        (row_number() over by_root - row_id)::usmallint as root_number,
        tenors.structure_id,
        tenors.tenor,
        tenors.n_tenors,
        listed.* exclude (is_monthly_expiration),
        days.bar,
        coalesce(abs(listed.expiration - listed.timestamp - tenors.dte), 0)::integer as days_off
    from {{ ref('expirations_in_reach') }} as listed
    inner join tenors
        on listed.expiration - listed.timestamp between tenors.min_dte and tenors.max_dte
    inner join {{ ref('signal_days') }} as days
        on tenors.form = days.form and listed.timestamp = days.timestamp and days.is_signal
    where
        (tenors.expirations = 'any' or listed.is_monthly_expiration)
        and (listed.expiry_bar > days.bar + tenors.entry_lag or setting('method') = 'book')
    window
        by_expiration as (order by {{ expiration }}),
        by_root as (order by {{ expiration }}, listed.root)
),

-- Where legs have several tenors, a choice is one expiration for each, later than the one before.
chains as (
    select
        structure_id,
        n_tenors,
        symbol,
        bar,
        expiration,
        [row_id] as row_ids
    from in_range
    where n_tenors > 1 and tenor = 0 and root_number = 0
    union all
    select
        chains.* replace (
            later.expiration as expiration, chains.row_ids || [later.row_id] as row_ids
        )
    from in_range as later
    inner join chains
        on
            later.structure_id = chains.structure_id and later.tenor = len(chains.row_ids)
            and later.symbol = chains.symbol and later.bar = chains.bar
            and later.expiration > chains.expiration and later.root_number = 0
),

members as (
    select
        -row_number() over () as choice_id,
        unnest(row_ids) as row_id
    from chains
    where len(row_ids) = n_tenors
)

select
    coalesce(members.choice_id, in_range.row_id) as choice_id,
    in_range.* exclude (row_id, n_tenors)
from in_range
left join members on in_range.row_id = members.row_id
where in_range.n_tenors = 1 or members.row_id is not null

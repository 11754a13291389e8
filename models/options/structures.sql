{{ config(enabled=has_study('options')) }}

with catalogue (structure, role, target_delta) as (
    values
        ('straddle', 'pair', 0.5),
        ('call', 'call', setting('call_delta')),
        ('put', 'put', setting('put_delta')),
        ('strangle', 'call', setting('strangle_delta')),
        ('strangle', 'put', setting('strangle_delta'))
),

wanted as (
    select
        structure,
        -- Hedged to expiry, a trade needs quotes to the end. No contract outlives max_dte sessions.
        max(coalesce(exit_sessions, if(hedge, setting('max_dte'), 0))) as days_quoted
    from {{ source('input', 'label_definitions') }}
    group by structure
)

select
    catalogue.structure,
    format(
        '{}_{}d_{}',
        catalogue.structure,
        (setting('min_dte') + setting('max_dte')) // 2,
        if(catalogue.role = 'pair', 'atm', round(100 * catalogue.target_delta)::integer || 'delta')
    ) as instrument_id,
    catalogue.role,
    count(*) over (partition by catalogue.structure) as n_roles,
    catalogue.target_delta,
    round(catalogue.target_delta - setting('delta_tolerance'), 9) as min_delta,
    round(catalogue.target_delta + setting('delta_tolerance'), 9) as max_delta,
    wanted.days_quoted
from catalogue
inner join wanted on catalogue.structure = wanted.structure

{{ config(enabled=has_study('options')) }}

select
    contract_id,
    arg_min(root, (date, root)) filter (root is not null and not {{ is_non_standard() }})
        as first_root,
    min(strike) <> max(strike) as is_restruck
from {{ source('input', 'chain') }}
where has_column('chain.contract_id') and contract_id is not null
group by contract_id
having min(root) <> max(root) or is_restruck

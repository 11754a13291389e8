{{ config(enabled=has_study('options')) }}

select
    contract_id,
    arg_min(root, (date, root)) as first_root
from {{ source('input', 'chain') }}
where has_column('chain.contract_id') and root is not null and not {{ is_non_standard() }}
group by contract_id
having min(root) <> max(root)

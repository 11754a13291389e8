{{ config(enabled=has_study('firms'), materialized='view') }}

with returns as (
    select
        * replace (
            -- CRSP writes -55 to -99 for a missing return.
            case when ret > -50 then {{ observed('ret') }} end as ret,
            case when delisting_ret > -50 then {{ observed('delisting_ret') }} end as delisting_ret
        )
    from {{ source('input', 'firms') }}
    where {{ is_in_date_range('timestamp') }}
)

select
    returns.* exclude (delisting_ret)
    replace (
        case
            when least(ret, delisting_ret) >= {{ lowest_return() }}
                then coalesce((1 + ret) * (1 + delisting_ret) - 1, ret, delisting_ret)
        end as ret
    ),
    least(returns.ret, returns.delisting_ret) as __ret_as_given
from returns
anti join {{ ref('dropped_symbols') }} as dropped
    on returns.symbol = dropped.symbol and dropped.input = 'firms'

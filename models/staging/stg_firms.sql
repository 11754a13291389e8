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
),

-- A delisting for poor performance often has no return on record (Shumway, 1997).
delistings as (
    select
        *,
        coalesce(
            delisting_ret is null and (delisting_code = 500 or delisting_code between 520 and 584),
            false
        ) as __is_delisting_assumed,
        if(__is_delisting_assumed, setting('missing_delisting_return'), delisting_ret) as __last_ret
    from returns
)

select
    delistings.* exclude (delisting_ret, delisting_code)
    replace (
        case
            when least(ret, __last_ret) >= {{ lowest_return() }}
                then coalesce((1 + ret) * (1 + __last_ret) - 1, ret, __last_ret)
        end as ret
    ),
    least(delistings.ret, delistings.__last_ret) as __ret_as_given
from delistings
anti join {{ ref('dropped_symbols') }} as dropped
    on delistings.symbol = dropped.symbol and dropped.input = 'firms'

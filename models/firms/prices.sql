{{ config(enabled=has_study('firms'), materialized='view') }}

-- Staging supplies ST_REV and r12_2 as NULL where the panel lacks them; they are left out here.
select columns(lambda name: has_column('firms.' || name) and not starts_with(name, '__'))
from {{ ref('stg_firms') }}

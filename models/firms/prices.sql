{{ config(enabled=has_study('firms'), materialized='view') }}

-- Staging supplies ST_REV and r12_2 as NULL where the panel lacks them; they are left out here.
select columns(lambda name: name = 'symbol' or has_column('firms.' || name))
from {{ ref('stg_firms') }}

{{ config(materialized='ephemeral') }}

select
    label,
    max(n_periods) as longest_window
from {{ ref('development') }}
group by label

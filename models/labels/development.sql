{{ config(materialized='view') }}

select * from {{ ref('labels') }}
where value is not null and not is_holdout

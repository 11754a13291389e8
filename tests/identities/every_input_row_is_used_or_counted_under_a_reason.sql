-- The files' own row counts, against what reached the models and what each filter removed.
with files as (
    select
        input,
        sum(n_rows) as n_rows
    from {{ source('input', 'files') }}
    group by input
),

accounted as (
    select
        input,
        sum(n_rows) as n_rows
    from {{ ref('input_rows') }}
    group by study, input
)

select *
from files
full join accounted using (input)
where files.n_rows is distinct from accounted.n_rows

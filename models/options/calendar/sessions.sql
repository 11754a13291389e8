select
    bar,
    session as timestamp
from {{ ref('calendar_days') }}
where is_session

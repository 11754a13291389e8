select
    definitions.label,
    case
        -- Past a dozen, a firm label is read only halfway through its window and around its end.
        when definitions.study = 'firms'
            then list_distinct(generate_series(1, 12) || list_filter(
                [periods.longest_window // 2, periods.longest_window - 1, periods.longest_window],
                lambda lag: lag > 12
            ))
        else generate_series(1, 4 + max(periods.longest_window) over alike)
    end as lags
from {{ source('input', 'label_definitions') }} as definitions
inner join {{ ref('label_periods') }} as periods on definitions.label = periods.label
window alike as (partition by definitions.study, definitions.form)

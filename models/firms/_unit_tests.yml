unit_tests:
  - name: bounds_are_sorted_values_at_a_rounded_index
    model: month_bounds
    config: &with_the_demo
      enabled: "{{ (var('chain', none) is none and var('firms', none) is none) | as_bool }}"
    given:
      - input: ref('firm_months')
        format: sql
        rows: |
          select 1 as bar, unnest(range(1, 61))::double as outcome
          union all select 1, null
          union all select 2, unnest(range(1, 52))
    expect:
      rows:
        - {bar: 1, lower_bound: 2, median: 30.5, upper_bound: 59}
        - {bar: 2, lower_bound: 2, median: 26, upper_bound: 51}  # indices 0.5 and 49.5 round up

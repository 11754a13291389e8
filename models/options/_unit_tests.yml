# Fixtures use binary fractions, since dbt compares doubles exactly.
unit_tests:
  - name: a_dividend_is_the_previous_close_times_what_its_factor_takes_off
    description: A factor gives the cash, unless it is large enough to be a restatement.
    model: dividends
    config: &with_the_demo
      enabled: "{{ (var('chain', none) is none and var('firms', none) is none) | as_bool }}"
    given:
      - input: ref('closes')
        rows:
          - {bar: 1, previous_close: 64, adjustment_factor: 0.984375, is_new_security: false}
          - {bar: 2, previous_close: 64, adjustment_factor: 0.5, is_new_security: false}
          - {bar: 3, previous_close: 64, is_new_security: false}
    expect:
      rows:
        - {bar: 1, cash: 1}

  - name: a_cash_dividend_is_no_event_unless_it_is_large
    description: Recorded actions, new securities and jumps are events. A small dividend is not.
    model: price_events
    config: *with_the_demo
    given:
      - input: ref('closes')
        rows:
          - {bar: 1, close_ratio: 0.99, adjustment_factor: 0.99, adjustment_reason: CASHDIV}
          - {bar: 2, close_ratio: 0.9, adjustment_factor: 0.9, adjustment_reason: CASHDIV}
          - {bar: 3, close_ratio: 1, adjustment_factor: 0.99, adjustment_reason: DEMERGER}
          - {bar: 4, close_ratio: 1, is_new_security: true}
          - {bar: 5, close_ratio: 0.5}
      - input: ref('futures_symbols')
        rows: []
    expect:
      rows:
        - {bar: 2, event: recorded_action}
        - {bar: 3, event: recorded_action}
        - {bar: 4, event: new_security}
        - {bar: 5, event: jump}

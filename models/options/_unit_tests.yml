# Fixtures use binary fractions, since dbt compares doubles exactly.
unit_tests:
  - name: a_hedge_step_needs_two_adjacent_quoted_sessions
    model: position_marks
    config: &with_the_demo
      enabled: "{{ (var('chain', none) is none and var('firms', none) is none) | as_bool }}"
    given:
      - input: ref('strike_marks')
        format: sql
        rows: |
          select 1 as position_id, true as holds_call, true as holds_put, false as is_one_of_two,
              1.0 as call_bid, 1.0 as call_ask, 1.0 as put_bid, 1.0 as put_ask,
              false as is_delta_derived, *
          from (values (1, 100.0, 4.0, 0.25), (2, 104.0, 5.0, 0.5), (4, 90.0, 9.0, -0.5),
              (5, 91.0, null, null)) as marks (bar, spot, mid, delta)
    expect:
      rows:
        - {bar: 1, hedge_pnl: null}
        - {bar: 2, hedge_pnl: 1}
        - {bar: 4, hedge_pnl: null}
        - {bar: 5, hedge_pnl: null}

  - name: a_label_is_its_parts_over_its_scale
    model: option_labels
    config: *with_the_demo
    given:
      - input: source('input', 'label_definitions')
        format: sql
        rows: |
          select 'straddle' as structure, 0.0::double as hedge_cost_bps, * from (values
              ('settled', 'short', null, false, 0.0::double, 0.0::double, 'premium'),
              ('closed', 'short', 1, false, 0, 0, 'premium'),
              ('hedged', 'short', 1, true, 0, 0, 'premium'),
              ('net', 'short', 1, false, 0.5, 6.25, 'premium'),
              ('long', 'long', 1, false, 0, 0, 'spot'),
              ('late', 'short', 3, false, 0, 0, 'premium')
          ) as labels (label, side, exit_sessions, hedge, spread_paid, commission, scale)
      - input: ref('trades')
        rows:
          - {trade_id: 1, structure: straddle, signal_bar: 1, expiry_bar: 4, call_strike: 50, put_strike: 50,
             entry_mid: 4, entry_half_spread: 0.25, entry_delta: 0.25, entry_spot: 64, settlement_close: 53}
      - input: ref('trade_exits')
        format: sql
        rows: |
          select 1 as trade_id, 1 as exit_sessions, 6.0 as last_mid, 0.25 as last_half_spread,
              66.0 as last_spot, 0.25 as last_delta, 0.5 as hedge_pnl, 0.0 as stock_rebalanced
      - input: ref('data_ends')
        format: sql
        rows: select 9 as last_quote_bar, 9 as last_close_bar
      - input: ref('sessions')
        rows: [{bar: 3}, {bar: 4}, {bar: 5}]
    expect:
      rows:
        - {label: settled, value: 0.25, missing_cause: null}  # (4 - 3) / 4
        - {label: closed, value: -0.5, missing_cause: null}  # (4 - 6) / 4
        - {label: hedged, value: -0.375, missing_cause: null}  # (-2 + 0.5) / 4
        - {label: net, value: -0.625, missing_cause: null}  # (-2 - 0.25 - 4 x 0.0625) / 4
        - {label: long, value: 0.03125, missing_cause: null}  # 2 / 64
        - {label: late, value: null, missing_cause: exit_after_expiry}

  - name: a_cash_dividend_is_no_event_unless_it_is_large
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
    expect:
      rows:
        - {bar: 2, event: recorded_action}
        - {bar: 3, event: recorded_action}
        - {bar: 4, event: new_security}
        - {bar: 5, event: jump}

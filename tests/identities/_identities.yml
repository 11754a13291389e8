data_tests:
  - name: a_firms_return_is_the_product_of_those_in_its_window
    description: >
      Multiplies the returns by date, where the models take differences of running sums. It checks
      every one-period window, and a sample of the longer ones.
  - name: a_label_is_void_exactly_where_it_spans_a_restatement
    description: >
      Finds the trades that span a split or a like event by their dates, and compares them both ways with
      those voided by regime IDs.
  - name: a_row_has_a_finite_value_and_a_weight_or_one_known_cause
    description: >
      No row has both a value and a cause, or neither. Each weight is above 0 and at most 1.
  - name: a_trade_closes_on_its_first_trigger_or_else_as_scheduled
    description: >
      Replays a sample of trades from their quotes, and compares each exit and its reason.
  - name: a_transform_keeps_the_order_of_its_cross_section
    description: >
      Checks clipping and classes by counting, and that no transform reorders a date's names.
  - name: a_value_is_the_balance_of_a_cash_account
    description: >
      Runs every purchase, sale, dividend and cost of a sample of trades through an account, whose
      balance must be the label times its scale.
  - name: an_unhedged_short_never_earns_over_its_premium
    description: "Where every leg is sold and nothing is hedged, no value is above 1."
  - name: each_firm_row_has_each_label_net_of_its_benchmark
    description: "No firm row is lost, and a neutral label averages zero within its group."
  - name: every_input_row_is_used_or_counted_under_a_reason
    description: The files' own row counts equal the rows used plus those left out.
  - name: exits_are_the_declared_sessions_out_and_inside_the_contract
    description: Counts each window again on the exchange's list of sessions.
  - name: keys_are_unique
    description: No label has two rows for one symbol and period.
  - name: labelled_rows_and_causes_add_up_to_the_trades
    description: >
      Each label has as many rows, with a value or a cause, as trades were selected for it.
  - name: no_fold_touches_the_holdout_or_trains_on_its_validation_window
    description: >
      No row of a fold ends in the holdout, and no training row ends in its validation window.
  - name: one_period_labels_are_worth_their_row_count
    description: "Without overlap, the effective sample size is the number of rows."
  - name: summaries_agree_with_the_rows_that_they_summarise
    description: >
      Yearly ICs average to the mean IC, leading gaps precede a name's first value, and spread
      quintiles rise.

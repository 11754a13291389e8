models:
  - name: dividends
    description: >
      Finds the cash dividends that a hedge earns or pays; none under `method: book`. One row per
      symbol and ex-dividend session.
    config: {tags: [published]}
    columns:
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: timestamp, data_type: date, description: The ex-dividend session; or the next with a bar.}
      - {name: cash, data_type: double, description: "Per share: as given, or the previous close x (1 - factor)."}

  - name: dividends_to_date
    description: >
      Keeps a running total of the dividends. One row per symbol and session since its first.

  - name: settlements
    description: >
      Values each position at its first expiration, at intrinsic value plus the mids of any later
      legs. One row per position.
    config: {tags: [main_path]}

  - name: schedules
    description: Finds the session on which each trade is due to end. One row per label and trade.
    config: {tags: [main_path]}

  - name: exits
    description: >
      Ends each trade on schedule or at its first trigger, and marks it there. It is the one place
      where an exit is worked out. One row per label and trade.
    config: {tags: [main_path]}

  - name: off_basis_exits
    description: >
      Finds the trades that run through a stretch of `basis_checks`. One row per label and such
      trade.

  - name: hedge_steps
    description: >
      Pairs each session on which a daily hedge can be set with the next. One row per position and
      such session.

  - name: hedges
    description: >
      Adds up the stock's gains, dividends, interest and turnover. One row per hedged or financed
      label and trade whose hedge is unbroken, and neither starts nor ends where an undated dividend
      may lie.

  - name: option_labels
    description: >
      Divides the sum of each trade's parts by its scale, or else gives the first cause that
      applies. One row per label and trade.
    config: {tags: [main_path]}

  - name: label_ledger
    description: >
      Splits each value into parts, which sum to it but for dividend_return; costs are negative. One
      row per labelled trade.
    config: {tags: [published, large]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: trade_id, data_type: integer, description: '{{ doc("trade_id") }}'}
      - {name: option_return, data_type: double, description: "The side's P&L on the options at mids, over the scale."}
      - {name: hedge_return, data_type: double, description: "The hedge's P&L, dividends included, over the scale."}
      - {name: dividend_return, data_type: double, description: The part of hedge_return that is dividends.}
      - {name: interest_return, data_type: double, description: Interest over the scale. 0 without financing.}
      - {name: spread_cost, data_type: double, description: The half-spreads paid over the scale.}
      - {name: commission_cost, data_type: double, description: Commissions over the scale.}
      - {name: hedge_cost, data_type: double, description: The cost of trading the stock over the scale.}
      - {name: value, data_type: double, description: "The label before any transform, as a share of its scale."}

  - name: label_exits
    description: Says how the development trades ended. One row per label and exit reason.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: exit_reason, data_type: varchar, description: '{{ doc("exit_reason") }}'}
      - {name: n_rows, data_type: bigint, description: '{{ doc("development_rows") }}'}
      - {name: mean_value, data_type: double, description: "Their mean, in the label's unit."}
      - {name: mean_window, data_type: double, description: The mean number of sessions that they were held.}

  - name: sampled_marks
    description: >
      Marks about 3,000 trades of each label again from the held quotes, for the identities. One row
      per sampled trade and session.

  - name: missing_label_audit
    description: >
      Compares unlabelled development trades with labelled ones, in a proxy that both have. One row
      per label and cause.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: missing_cause, data_type: varchar, description: The cause. NULL for the labelled trades.}
      - {name: n_rows, data_type: bigint, description: Trades.}
      - name: n_bounded
        data_type: bigint
        description: "Those with a premium, and a close at label_end on the strike's basis."
      - {name: n_assessed, data_type: bigint, description: The unlabelled trades that have the proxy.}
      - name: mean_absolute_move
        data_type: double
        description: The stock's mean absolute return from entry to label_end.
      - name: mean_intrinsic_return
        data_type: double
        description: "The mean label if closed at intrinsic value, unhedged and free of costs."
      - name: proxy
        data_type: varchar
        description: >
          unhedged (the return at mids) for a broken hedge, and otherwise intrinsic. NULL if there
          is none.
      - name: proxy_difference
        data_type: double
        description: "The proxy's mean over these trades, less its mean over the labelled."
      - {name: labelled_mean, data_type: double, description: "The label's mean, as a share of its scale."}
      - name: shift
        data_type: double
        description: >
          The sum, over the label's causes, of proxy_difference times their share of trades. NULL if
          none could be assessed.
      - {name: restored_mean, data_type: double, description: labelled_mean plus shift.}
      - {name: shift_in_premiums, data_type: double, description: shift as a share of the premium.}
      - {name: is_biased, data_type: boolean, description: "True if shift is over 1% of the premium, either way."}

  - name: break_even_spreads
    description: >
      Finds the share of the spread at which a label's development mean is zero. One row per label
      and quintile of the spread at the signal.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: spread_quintile
        data_type: integer
        description: 1 is the tightest fifth of the label's rows. NULL for all of them.
      - {name: n_rows, data_type: bigint, description: Labelled rows.}
      - {name: mean_signal_spread, data_type: double, description: Their mean (ask - bid) / mid at the signal.}
      - {name: mean_at_mids, data_type: double, description: The mean label with no spread paid. Other costs stay in.}
      - {name: mean_full_cost, data_type: double, description: What `spread_paid` of 1 takes off that mean.}
      - name: break_even_spread_paid
        data_type: double
        description: The `spread_paid` at which the mean is zero. Negative if it loses at mids.

  - name: traded_symbols
    description: >
      Checks that each symbol has closes, and strikes in their unit. One row per symbol with trades.

  - name: option_warnings
    description: Words the warnings that only the option study can raise. One row per warning.

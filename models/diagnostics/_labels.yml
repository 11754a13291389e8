anchors:
  - &label {name: label, description: The label's name.}
  - &timestamp {name: timestamp, description: "Options: the signal session. Firms: the panel's own date."}
  - &symbol {name: symbol, description: The underlying or the firm.}
  - &missing_cause {name: missing_cause, description: Why there is no value. NULL where there is one.}
  - &n_rows {name: n_rows, description: The number of rows.}
  - &window_length {name: window_length, description: Sessions or months of exposure.}
  - &fold {name: fold, description: 0 is the latest.}

models:
  - name: raw_outcomes
    description: One row per label and candidate key. Both studies end here, in one shape.

  - name: cross_sections
    description: One row per transformed label and timestamp, with its bounds, median and moments.

  - name: cross_section_ranks
    description: One row per labelled row whose transform needs its rank within its timestamp.

  - name: outcomes
    description: One row per label and candidate key, after the label's transform.

  - name: label_weights
    description: One row for each labelled row, with its average uniqueness.

  - name: labels
    description: One row a label, timestamp and symbol, with a value or exactly one cause.
    config: {tags: [published, large]}
    columns:
      - *timestamp
      - *symbol
      - *label
      - {name: value, description: The label. NULL where it is missing.}
      - *missing_cause
      - {name: decision_date, description: The date by which a feature or a signal must be known.}
      - {name: label_end, description: The date on which the outcome is known.}
      - {name: scheduled_end, description: When it would end with no early exit. It decides the holdout and purging.}
      - {name: exit_reason, description: "scheduled, take_profit or stop_loss. NULL where there is no value."}
      - {name: is_holdout, description: scheduled_end is on or after holdout_start.}
      - {name: period, description: "The signal period's number: consecutive signals are one apart."}
      - {name: baseline_signal, description: "vrp or r12_2, known at the decision."}
      - {name: size, description: "The firm's size, if it is mapped."}
      - name: weight
        description: >
          The mean over the row's window of 1 / (labelled rows of its symbol open on that bar).
          Development and holdout rows each count among their own.

  - name: development
    description: One row for each labelled row outside the holdout. Every statistic reads this.

  - name: label_coverage
    description: One row a label and cause, over all rows.
    config: &published {tags: [published]}
    columns: [*label, *missing_cause, *n_rows]

  - name: label_windows
    description: One row a label and length of holding window, over all labelled rows.
    config: *published
    columns:
      - *label
      - *window_length
      - {name: calendar_days, description: Days from timestamp to label_end.}
      - *n_rows
      - {name: n_development_rows, description: Those outside the holdout.}

  - name: label_periods
    description: One row per label, with its development windows counted in signal periods.
    config: *published
    columns:
      - *label
      - {name: longest_window, description: The most signal periods that a window spans.}
      - {name: n_rows, description: Labelled development rows.}
      - {name: periods_a_year, description: "252, 52 or 12."}

  - name: label_decisions
    description: One row per label and signal period, with the dates by which a signal joins it.
    config: *published
    columns:
      - *label
      - {name: period, description: The signal period's number.}
      - {name: decision_date, description: The last date on which a value can become known and count.}
      - {name: previous_decision, description: A value known by this date belongs to the period before.}
      - {name: first_key, description: The first timestamp that is the period's own.}
      - {name: last_key, description: The last.}

  - name: name_spans
    description: One row a label and symbol, with where its rows start and end.

  - name: label_gaps
    description: One row a label, symbol, place in its history and cause, over all missing rows.
    config: *published
    columns:
      - *label
      - *symbol
      - {name: place, description: "leading (before the name's first value), interior, or trailing (no value follows)."}
      - *missing_cause
      - *n_rows

  - name: label_tail
    description: One row a label and distance from the end, over all rows.
    config: *published
    columns:
      - *label
      - {name: bars_from_end, description: "Sessions before the panel's last trade, or months before the firm's last."}
      - *n_rows
      - {name: share_labelled, description: The share of them with a value.}

  - name: label_audit
    description: One row a label, with its definition and the record that closes it.
    config: *published
    columns:
      - *label
      - {name: study, description: options or firms.}
      - {name: anchor, description: Where the return starts.}
      - {name: exit, description: Where it ends.}
      - {name: horizon, description: The window in sessions or months; the median where it varies.}
      - {name: resolution, description: "Whether the window is fixed, and its range."}
      - {name: overlap, description: Bars that a name's consecutive rows share.}
      - {name: base_rate, description: The development mean.}
      - {name: share_positive, description: The share of development rows above zero.}
      - {name: buffer, description: The gap between training and validation.}
      - {name: digest, description: "The label file's digest, added when it is published."}
      - {name: structure, description: As in `trades`.}
      - {name: side, description: short or long.}
      - {name: exit_sessions, description: Sessions from entry to the closing trade. NULL under any other exit.}
      - {name: hedge, description: "The delta is hedged, daily or once."}
      - {name: spread_paid, description: The share of each half-spread paid.}
      - {name: commission, description: "Per contract of 100 shares, leg and trade."}
      - {name: hedge_cost_bps, description: Basis points on the stock traded.}
      - {name: scale, description: "The divisor: premium, spot, capital or max_loss."}
      - {name: transform, description: "none, winsor, class, rank or zscore."}
      - {name: classes, description: The number of classes under that transform.}
      - {name: benchmark, description: "What a firm's return is net of: none, risk_free, market or group."}
      - {name: value_weighted, description: That mean is weighted by size.}
      - {name: form, description: The sessions on which trades are formed.}
      - {name: entry_lag, description: Sessions from a decision to its trade.}
      - {name: exit_rule, description: "sessions, expiry, month_end or dte."}
      - {name: exit_days_left, description: "Under the rule dte, the days to expiration at which it closes."}
      - {name: take_profit, description: The share of the premium gained that closes it early.}
      - {name: stop_loss, description: The share of the premium lost that closes it early.}
      - {name: is_rehedged, description: The hedge is reset on each session.}
      - {name: financing, description: The position earns or pays interest.}

  - name: cv_folds
    description: One row a fold that has both training and validation rows. Bounds are inclusive.
    config: *published
    columns:
      - *fold
      - {name: train_start, description: The first training timestamp.}
      - {name: train_end, description: The last training timestamp.}
      - {name: val_start, description: The first validation timestamp.}
      - {name: val_end, description: The last validation timestamp.}
      - {name: purge_from, description: The day the validation window opens. Training outcomes end before it.}
      - {name: study, description: options or firms.}

  - name: fold_rows
    description: One row a label, fold and labelled development row in that fold.
    config: *published
    columns:
      - *label
      - *fold
      - {name: role, description: train or validation.}
      - *timestamp
      - *symbol

  - name: input_rows
    description: >
      One row for each input and what became of its rows. They add up to the rows in its files.
    config: *published
    columns:
      - {name: input, description: "chain, bars, firms, signals or rates."}
      - name: reason
        description: >
          used; or why the rows were left out: blank, not_an_option, repeated, other_snapshot,
          outside_dates, non_standard, closed_day, max_symbols, or the `*_sql` var that removed them.
      - {name: n_rows, description: Rows as the files have them. Negative where a query added rows.}

  - name: input_warnings
    description: One row for each warning that files or rows were left out.

  - name: fold_warnings
    description: One row for each warning that folds are missing or empty.

  - name: build_warnings
    description: One row for each thing to know before using the labels.
    config: *published
    columns:
      - {name: kind, description: The kind of warning.}
      - {name: message, description: What the build printed.}

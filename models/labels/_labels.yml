models:
  - name: raw_outcomes
    description: Brings both studies to one shape. One row per label and candidate key.
    config: {tags: [main_path]}

  - name: cross_sections
    description: >
      Finds the bounds, median and moments that a transform needs. One row per transformed label and
      date.

  - name: cross_section_ranks
    description: >
      Ranks values within their date, where a transform needs it. One row per such labelled row.

  - name: outcomes
    description: >
      Applies each label's transform, and marks the holdout. One row per label and candidate key.
    config: {tags: [main_path]}

  - name: label_weights
    description: >
      Weighs each row by how much of its window it has to itself, in Python. One row per labelled
      row.

  - name: labels
    description: >
      Holds every label, with a value and a weight or else exactly one cause. One row per label,
      timestamp and symbol.
    config: {tags: [main_path, published, large]}
    columns:
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: value
        data_type: double
        description: >
          The label, in the unit that label_audit gives. For the default option labels, 0.25 means
          that a short straddle kept a quarter of its premium; for firms, 0.01 is a return of 1%.
          NULL where it is missing.
      - {name: missing_cause, data_type: varchar, description: '{{ doc("missing_cause") }}'}
      - {name: decision_date, data_type: date, description: The date by which a feature or a signal must be known.}
      - {name: label_end, data_type: date, description: The date on which the outcome is known.}
      - name: scheduled_end
        data_type: date
        description: When it would end with no early exit. It decides the holdout and purging.
      - {name: exit_reason, data_type: varchar, description: '{{ doc("exit_reason") }}'}
      - {name: is_holdout, data_type: boolean, description: True if scheduled_end is on or after holdout_start.}
      - {name: period, data_type: integer, description: '{{ doc("period") }}'}
      - name: baseline_signal
        data_type: double
        description: >
          The baseline as known at the decision: vrp, an annual volatility, or r12_2, as the panel
          has it.
      - {name: size, data_type: double, description: "The firm's size, in the panel's unit, if it is mapped."}
      - name: weight
        data_type: double
        description: >
          The row's training weight, from 0 to 1: the mean, over its window, of 1 / the labelled
          rows of its symbol open at the time. Development and holdout rows each count among their
          own.

  - name: development
    description: >
      Keeps the labelled rows outside the holdout, which every statistic reads. One row per label,
      timestamp and symbol.

  - name: label_counts
    description: >
      Counts the label rows once, for the folds and the coverage tables. One row per label,
      timestamp, window and cause.

  - name: label_meanings
    description: "Says in words what each label is, and its unit. One row per label."

  - name: label_audit
    description: "Records each label's definition, window and digest. One row per label."
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: study, data_type: varchar, description: '{{ doc("study") }}'}
      - {name: anchor, data_type: varchar, description: Where the return starts.}
      - {name: exit, data_type: varchar, description: Where it ends.}
      - {name: horizon, data_type: integer, description: The window in sessions or months; the median where it varies.}
      - {name: resolution, data_type: varchar, description: "Whether the window is fixed, and its range."}
      - {name: overlap, data_type: integer, description: The sessions or months that a name's consecutive rows share.}
      - name: base_rate
        data_type: double
        description: >
          The mean of the development rows, in the label's unit. For two classes, it is the share in
          the upper one.
      - {name: share_positive, data_type: double, description: The share of development rows above zero.}
      - {name: buffer, data_type: varchar, description: The gap between training and validation.}
      - {name: digest, data_type: varchar, description: "The label file's digest, added when it is published."}
      - {name: structure, data_type: varchar, description: '{{ doc("structure") }}'}
      - {name: side, data_type: varchar, description: short or long.}
      - name: exit_sessions
        data_type: integer
        description: Sessions from entry to the closing trade. NULL under any other exit.
      - {name: hedge, data_type: boolean, description: "The delta is hedged, daily or once."}
      - {name: spread_paid, data_type: double, description: The share of each half-spread paid.}
      - {name: commission, data_type: double, description: "Per contract of 100 shares, leg and trade."}
      - {name: hedge_cost_bps, data_type: double, description: Basis points on the stock traded.}
      - {name: scale, data_type: varchar, description: "The divisor: premium, spot, capital or max_loss."}
      - {name: transform, data_type: varchar, description: "none, winsor, class, rank or zscore."}
      - {name: classes, data_type: integer, description: The number of classes under that transform.}
      - name: benchmark
        data_type: varchar
        description: "What a firm's return is net of: none, risk_free, market or group."
      - {name: value_weighted, data_type: boolean, description: That mean is weighted by size.}
      - {name: form, data_type: varchar, description: The sessions on which trades are formed.}
      - {name: entry_lag, data_type: integer, description: Sessions from a decision to its trade.}
      - {name: exit_rule, data_type: varchar, description: "sessions, expiry, month_end or dte."}
      - name: exit_days_left
        data_type: integer
        description: "Under the rule dte, the days to expiration at which it closes."
      - {name: take_profit, data_type: double, description: The share of the premium gained that closes it early.}
      - {name: stop_loss, data_type: double, description: The share of the premium lost that closes it early.}
      - {name: is_rehedged, data_type: boolean, description: The hedge is reset on each session.}
      - {name: financing, data_type: boolean, description: The position earns or pays interest.}
      - name: definition
        data_type: varchar
        description: "What the label is, in words, with its side, hedge and costs."
      - {name: unit, data_type: varchar, description: What a value of the label measures.}

  - name: label_decisions
    description: >
      Gives the dates by which a signal or feature joins a label. One row per label and signal
      period.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: period, data_type: integer, description: '{{ doc("period") }}'}
      - {name: decision_date, data_type: date, description: The last date on which a value can become known and count.}
      - name: previous_decision
        data_type: date
        description: A value known by this date belongs to the period before.
      - {name: first_key, data_type: date, description: The first timestamp that is the period's own.}
      - {name: last_key, data_type: date, description: The last.}

  - name: cv_folds
    description: >
      Steps training and validation windows back from the holdout. Bounds are inclusive. One row per
      fold that has rows in both.
    config: {tags: [published]}
    columns:
      - {name: fold, data_type: integer, description: '{{ doc("fold") }}'}
      - {name: train_start, data_type: date, description: The first training timestamp.}
      - {name: train_end, data_type: date, description: The last training timestamp.}
      - {name: val_start, data_type: date, description: The first validation timestamp.}
      - {name: val_end, data_type: date, description: The last validation timestamp.}
      - name: purge_from
        data_type: date
        description: The day the validation window opens. Training outcomes end before it.
      - {name: study, data_type: varchar, description: '{{ doc("study") }}'}

  - name: fold_rows
    description: >
      Assigns development rows to folds, purging those whose outcome reaches validation. One row per
      label, fold and row.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: fold, data_type: integer, description: '{{ doc("fold") }}'}
      - {name: role, data_type: varchar, description: train or validation.}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}

  - name: fold_summary
    description: >
      Counts each fold's rows, and finds where its training outcomes end. One row per label and
      fold.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: fold, data_type: integer, description: '{{ doc("fold") }}'}
      - {name: n_train, data_type: bigint, description: "The number of training rows, after purging."}
      - {name: n_validation, data_type: bigint, description: The number of validation rows.}
      - {name: last_train_outcome, data_type: date, description: The latest scheduled_end of a training row.}

  - name: fold_warnings
    description: Words the warnings that folds are missing or empty. One row per warning.

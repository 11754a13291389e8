models:
  - name: firm_periods
    description: >
      Dates each row's decision, and the period in which its return was earned. One row per firm and
      month or session.

  - name: running_returns
    description: >
      Keeps a running sum of log returns, so that any window takes two lookups. One row per firm and
      return.

  - name: firm_ends
    description: >
      Finds each firm's last return, and the first period from then on in which most firms' data
      stops, if there is one. One row per firm.

  - name: firm_returns
    description: >
      Compounds the return over each window, or gives a cause. One row per firm row and distinct
      window.

  - name: benchmarks
    description: >
      Averages the returns that a neutral label subtracts. One row per label, period and group.

  - name: firm_labels
    description: >
      Subtracts each label's benchmark from its return, before any transform. One row per firm row
      and label.

  - name: next_returns
    description: >
      Finds the one-period return that follows each decision, for the checks of timing. One row per
      firm row: in a daily panel, only each firm's last.

  - name: prices
    description: >
      Passes the panel on, to be published as `prices.parquet`. Under `paired` and `forward` its
      `ret` is the label, so it is no feature. One row per firm and period.

  - name: ended_firms
    description: >
      Compares the development rows whose firm ends inside the window with the others. One row per
      label longer than one period.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: n_ended, data_type: bigint, description: Rows whose compounding stops at the firm's last return.}
      - {name: mean_ended, data_type: double, description: "Their mean, in the label's unit."}
      - {name: n_others, data_type: bigint, description: Rows that run the whole window.}
      - {name: mean_others, data_type: double, description: "Their mean, in the label's unit."}

  - name: alignment
    description: >
      Checks `return_timing`, by correlating `ST_REV` with the labels around it. One row per
      distance in months; none if the panel has no `ST_REV`.
    config: {tags: [published]}
    columns:
      - name: month_offset
        data_type: integer
        description: >
          Months from the row to the row whose label is compared. -1 is the previous month.
      - {name: n_pairs, data_type: bigint, description: Pairs of rows exactly that far apart.}
      - {name: rank_correlation, data_type: double, description: Their pooled Spearman correlation.}
      - name: is_carried
        data_type: boolean
        description: True if it exceeds 0.5 in absolute value. NULL on too few pairs to tell.

  - name: month_summary
    description: >
      Shows the clipping and class balance of the first transformed label. One row per development
      period.
    config: {tags: [published]}
    columns:
      - {name: timestamp, data_type: date, description: The month's last timestamp in the panel.}
      - {name: n_firms, data_type: bigint, description: Firms with a return.}
      - {name: lower_bound, data_type: double, description: "The lower clipping bound, as a return."}
      - {name: median, data_type: double, description: The median return.}
      - {name: upper_bound, data_type: double, description: "The upper clipping bound, as a return."}
      - {name: n_clipped, data_type: bigint, description: Returns that the bounds change.}
      - {name: share_upper_class, data_type: double, description: The share above the median.}
      - name: share_tied
        data_type: double
        description: "The share exactly at the median, which falls in the lower class."

  - name: skipped_months
    description: Lists the gaps inside firms' histories. One row per gap.
    config: {tags: [published]}
    columns:
      - {name: symbol, data_type: varchar, description: The firm.}
      - {name: last_seen, data_type: date, description: Its row before the gap.}
      - {name: next_seen, data_type: date, description: Its row after the gap.}
      - {name: n_months_skipped, data_type: integer, description: Calendar months between the two.}

  - name: shifted_tail
    description: >
      Shows what `label_tail` would if the label were shifted forward once more. One row per
      distance from the end of a firm's history.
    config: {tags: [published]}
    columns:
      - {name: bars_from_end, data_type: integer, description: Months before the firm's last.}
      - {name: share_labelled, data_type: double, description: The share of rows that would have a label.}

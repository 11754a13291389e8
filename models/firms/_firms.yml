models:
  - name: firm_periods
    description: >
      One row per firm and month or session, with its decision date, and its return with the period
      in which that was earned.

  - name: running_returns
    description: One row per firm and return, with the sum of its log returns so far.

  - name: firm_returns
    description: >
      One row per firm row and distinct window, with the return compounded over it, or a cause. It
      takes two lookups, however long the window.

  - name: benchmarks
    description: One row per neutral label, period and group, with the mean return to subtract.

  - name: firm_labels
    description: One row per firm row and label, net of its benchmark and before its transform.

  - name: next_returns
    description: One row per firm row, with the one-period return that follows its decision.

  - name: prices
    description: >
      One row per firm and period: the panel itself, published as `prices.parquet`. Under `paired`
      and `forward` its `ret` is the label, so it is no feature.

  - name: ended_firms
    description: >
      One row per label longer than one period: the development rows whose firm ends inside the
      window, against the others.
    config: {tags: [published]}
    columns:
      - {name: label, description: The label's name.}
      - {name: n_ended, description: Rows whose compounding stops at the firm's last return.}
      - {name: mean_ended, description: Their mean label.}
      - {name: n_others, description: Rows that run the whole window.}
      - {name: mean_others, description: Their mean label.}

  - name: alignment
    description: >
      One row for each distance in months at which `ST_REV` is set against the label, over
      development rows. Empty if the panel has no `ST_REV`.
    config: &published {tags: [published]}
    columns:
      - {name: month_offset, description: "The label's month less the row's: -1 is the previous month."}
      - {name: n_pairs, description: Pairs of rows exactly that far apart.}
      - {name: rank_correlation, description: Their pooled Spearman correlation.}
      - {name: is_carried, description: It exceeds 0.5 in absolute value. NULL on too few pairs to tell.}

  - name: month_summary
    description: One row per development period, with the clipping and the class balance of the first transformed label.
    config: *published
    columns:
      - {name: timestamp, description: The month's last timestamp in the panel.}
      - {name: n_firms, description: Firms with a return.}
      - {name: lower_bound, description: The lower clipping bound.}
      - {name: median, description: The median return.}
      - {name: upper_bound, description: The upper clipping bound.}
      - {name: n_clipped, description: Returns that the bounds change.}
      - {name: share_upper_class, description: The share above the median.}
      - {name: share_tied, description: "The share exactly at the median, which falls in the lower class."}

  - name: skipped_months
    description: One row for each gap inside a firm's history.
    config: *published
    columns:
      - {name: symbol, description: The firm.}
      - {name: last_seen, description: Its row before the gap.}
      - {name: next_seen, description: Its row after the gap.}
      - {name: n_months_skipped, description: Calendar months between the two.}

  - name: shifted_tail
    description: >
      One row a distance from the end of a firm's history: what `label_tail` would show if the
      label were shifted forward once more.
    config: *published
    columns:
      - {name: bars_from_end, description: Months before the firm's last.}
      - {name: share_labelled, description: The share of rows that would have a label.}

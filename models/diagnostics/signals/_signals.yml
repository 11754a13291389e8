models:
  - name: signal_labels
    description: >
      Pairs each signal with the labels that it is scored against. One row per signal and label.

  - name: latest_signals
    description: >
      Takes each signal's latest value known in time. One row per signal, symbol and decision, which
      labels on the same dates share.

  - name: matched_signals
    description: >
      Gives each label its decisions' values. One row per signal, label, symbol and period.

  - name: baseline_values
    description: >
      Keeps the signal that the var `baseline` names, if any. One row per label, symbol and period.
    config: {tags: [published, large]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: period, data_type: integer, description: '{{ doc("period") }}'}
      - {name: signal_value, data_type: double, description: The baseline's value.}

  - name: ranked_pairs
    description: >
      Ranks each signal and label within their date. One row per signal and development row that has
      it.

  - name: rank_sums
    description: >
      Sums the ranks and values. One row per signal, label, timestamp and quintile of the signal.

  - name: ic_series
    description: >
      Gives the information coefficient (IC), which is the rank correlation of signal and label
      across names. One row per signal, label and development timestamp.
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: n_names, data_type: bigint, description: Names with both the signal and the label.}
      - name: ic
        data_type: double
        description: "Spearman's correlation. NULL where it is undefined, or under min_obs names."

  - name: ic_leads
    description: >
      Subtracts the baseline's IC from each signal's, on the rows that they share. One row per
      signal, label and period.

  - name: quantile_returns
    description: >
      Averages the label within each quintile of the signal. One row per signal, label, development
      timestamp and quintile.
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: quintile, data_type: integer, description: '{{ doc("quintile") }}'}
      - {name: n_rows, data_type: bigint, description: '{{ doc("development_rows") }}'}
      - {name: mean_value, data_type: double, description: "Their mean, in the label's unit."}
      - name: weighted_value
        data_type: double
        description: "The same, weighted by size. NULL unless size is mapped."

  - name: signal_quintiles
    description: "Averages `quantile_returns` over time. One row per signal, label and quintile."
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: quintile, data_type: integer, description: '{{ doc("quintile") }}'}
      - {name: n_rows, data_type: bigint, description: '{{ doc("development_rows") }}'}
      - {name: n_periods, data_type: bigint, description: Timestamps at which the quintile has a name.}
      - name: mean_value
        data_type: double
        description: "The mean over those timestamps of its mean, in the label's unit."
      - {name: weighted_value, data_type: double, description: The same of its size-weighted mean.}

  - name: signal_turnover
    description: >
      Measures how fast names move between quintiles. One row per signal, label, quintile and
      timestamp that follows another.
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: quintile, data_type: tinyint, description: '{{ doc("quintile") }}'}
      - name: turnover
        data_type: double
        description: The share of the quintile's names that were not in it the period before.
      - name: rank_autocorrelation
        data_type: double
        description: The correlation of all names' ranks with their last.

  - name: signal_periods
    description: "Gathers the series that `ic_summary` tests. One row per signal, label and period."

  - name: ic_summary
    description: >
      Tests each mean IC, allowing for overlap, in Python. Quote `mean_ic`, `ic_low` to `ic_high`,
      and `p_value`. One row per signal and label.
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: n_periods, data_type: integer, description: '{{ doc("ic_periods") }}'}
      - name: min_obs
        data_type: integer
        description: "The smallest cross-section scored: half the median, and at least 3."
      - {name: mean_ic, data_type: double, description: '{{ doc("mean_ic") }}'}
      - name: ic_low
        data_type: double
        description: "The lower end of the mean IC's 95% interval, from the same test as p_value."
      - {name: ic_high, data_type: double, description: The upper end of that interval.}
      - {name: naive_t_stat, data_type: double, description: Its t-statistic if timestamps were independent.}
      - {name: hac_lags, data_type: integer, description: Bartlett lags of the Newey-West estimator.}
      - {name: hac_se, data_type: double, description: The Newey-West standard error.}
      - {name: hac_t_stat, data_type: double, description: mean_ic over hac_se.}
      - name: hac_p_value
        data_type: double
        description: The book's two-sided p-value. Under overlap it rejects too often.
      - name: p_value
        data_type: double
        description: >
          The two-sided p-value of the equal-weighted cosine test, which has the right size.
      - name: p_value_bh
        data_type: double
        description: "p_value, Benjamini-Hochberg adjusted over every row of this table."
      - {name: cosine_terms, data_type: integer, description: That test's terms and degrees of freedom.}
      - {name: cosine_se, data_type: double, description: That test's standard error.}
      - name: ic_over_baseline
        data_type: double
        description: >
          The mean of IC less the baseline's IC, both on the rows that have both signals.
      - {name: ic_over_baseline_se, data_type: double, description: The cosine standard error of that difference.}
      - {name: ic_over_baseline_p_value, data_type: double, description: Its two-sided p-value.}
      - {name: is_baseline, data_type: boolean, description: The signal is the baseline.}
      - {name: null_reason, data_type: varchar, description: '{{ doc("null_reason") }}'}
      - {name: p_value_note, data_type: varchar, description: '{{ doc("p_value_note") }}'}
      - {name: share_matched, data_type: double, description: The share of labelled rows that have the signal.}
      - name: spread_mean
        data_type: double
        description: >
          The mean, over timestamps, of the highest occupied quintile's label less the lowest's, in
          the label's unit.
      - {name: spread_se, data_type: double, description: Its cosine standard error.}
      - {name: spread_p_value, data_type: double, description: Its two-sided p-value.}
      - name: spread_sharpe
        data_type: double
        description: >
          The spread's mean over its deviation, times the root of the windows in a year.
      - {name: turnover, data_type: double, description: The mean turnover of the highest quintile.}
      - name: rank_autocorrelation
        data_type: double
        description: The mean correlation of the signal's ranks with the previous period's.

  - name: ic_by_year
    description: "Averages the IC over each development year. One row per signal, label and year."
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: year, data_type: bigint, description: '{{ doc("year") }}'}
      - {name: n_periods, data_type: bigint, description: '{{ doc("ic_periods") }}'}
      - {name: mean_ic, data_type: double, description: '{{ doc("mean_ic") }}'}

  - name: ic_by_fold
    description: "Averages the IC over each validation window. One row per signal, label and fold."
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: fold, data_type: integer, description: '{{ doc("fold") }}'}
      - {name: n_periods, data_type: bigint, description: '{{ doc("ic_periods") }}'}
      - {name: mean_ic, data_type: double, description: '{{ doc("mean_ic") }}'}
      - name: r_squared
        data_type: double
        description: >
          1 - sum of squared errors / sum of squared labels, taking the signal as a prediction.

  - name: rank_products
    description: >
      Ranks each signal and label through time, within a symbol. One row per signal, label and
      symbol.

  - name: ic_through_time
    description: >
      Tests each symbol's IC through time, in Python. It is the only IC that a single index can
      have. One row per signal, label and symbol.
    config: {tags: [published]}
    columns:
      - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: n_periods, data_type: integer, description: Its rows with both.}
      - {name: ic, data_type: double, description: Spearman's correlation of the two over time.}
      - name: p_value
        data_type: double
        description: The two-sided p-value of the cosine test on the products of their ranks.
      - {name: cosine_terms, data_type: integer, description: That test's terms.}
      - {name: p_value_note, data_type: varchar, description: '{{ doc("p_value_note") }}'}

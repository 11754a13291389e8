anchors:
  - &label {name: label, description: The label's name.}
  - &signal {name: signal, description: "The baseline (vrp or r12_2), or a column of your signals."}
  - &n_rows {name: n_rows, description: Labelled development rows.}
  - &timestamp {name: timestamp, description: The session or month.}
  - &year {name: year, description: The timestamp's year.}
  - &null_reason {name: null_reason, description: "Why statistics are NULL, if they are."}
  - &min_obs {name: min_obs, description: "The smallest cross-section scored: half the median, and at least 3."}

models:
  - name: label_summary
    description: One row a label, over its labelled development rows.
    config: &published {tags: [published]}
    columns:
      - *label
      - *n_rows
      - {name: n_eff, description: "The sum of the weights. It prices overlap within a name only, not correlation across names."}
      - {name: mean, description: The mean.}
      - {name: std, description: The sample standard deviation.}
      - {name: share_positive, description: The share above zero.}
      - {name: skew, description: "Skewness, with no small-sample correction."}
      - {name: kurtosis, description: "Excess kurtosis, with no small-sample correction."}
      - {name: min, description: The lowest value.}
      - {name: max, description: The highest value.}
      - {name: n_eff_ratio, description: n_eff over n_rows.}
      - {name: full_overlap_ratio, description: "1 / the median window: that ratio on a panel with no gaps."}
      - *null_reason

  - name: label_quality
    description: One row a label. Counts of candidates cover all rows; the rest, development rows.
    config: *published
    columns:
      - *label
      - {name: n_candidates, description: Trades or firm-months that could have had a value.}
      - {name: n_null, description: Those that have none.}
      - {name: coverage, description: The share that has one.}
      - {name: n_zero, description: Values of exactly zero.}
      - {name: p001, description: The 0.1st percentile.}
      - {name: p01, description: The 1st percentile.}
      - {name: p25, description: The lower quartile.}
      - {name: p50, description: The median.}
      - {name: p75, description: The upper quartile.}
      - {name: p99, description: The 99th percentile.}
      - {name: p999, description: The 99.9th percentile.}
      - {name: is_constant, description: Every value is the same.}
      - {name: has_non_finite, description: A value is NaN or infinite. A test keeps this false.}
      - {name: has_extreme_tail, description: A value lies over ten times the p01-to-p99 range beyond that range.}

  - name: label_histogram
    description: One row a label and bin that holds a development row.
    config: *published
    columns:
      - *label
      - {name: bin_start, description: The lower edge. NULL for the rows below the axis.}
      - {name: bin_end, description: The upper edge. NULL for the rows above the axis.}
      - *n_rows

  - name: label_dispersion
    description: One row a label and development timestamp.
    config: *published
    columns:
      - *label
      - *timestamp
      - {name: n_names, description: Names with a value.}
      - {name: mean, description: Their mean.}
      - {name: dispersion, description: Their sample standard deviation.}

  - name: label_years
    description: One row a label and year, averaging `label_dispersion` over its timestamps.
    config: *published
    columns:
      - *label
      - *year
      - {name: n_periods, description: Timestamps in the year.}
      - {name: median_names, description: The median cross-section.}
      - {name: mean, description: "The mean of the timestamps' means: for a class label, its balance."}
      - {name: dispersion, description: The mean of the timestamps' standard deviations.}

  - name: label_autocorrelation
    description: One row a label and lag, over development rows.
    config: *published
    columns:
      - *label
      - {name: lag, description: "Sessions or months apart, on the calendar."}
      - {name: autocorrelation, description: "Pearson's r over all pairs, after demeaning within each symbol."}
      - {name: n_pairs, description: Pairs of rows exactly that far apart.}

  - name: signal_labels
    description: One row for each signal and label to score, with the label's longest window.

  - name: matched_signals
    description: One row per signal, label, symbol and period, with the latest value known in time.

  - name: baseline_values
    description: One row per label, symbol and period of the signal that `baseline` names. Else empty.
    config: {tags: [published, large]}
    columns:
      - *label
      - &symbol {name: symbol, description: The underlying or the firm.}
      - {name: period, description: The signal period's number.}
      - {name: signal_value, description: The baseline's value.}

  - name: ranked_pairs
    description: One row per signal and labelled development row that has it, with both ranks.

  - name: ic_leads
    description: One row per signal, label and period, with its IC less the baseline's on shared rows.

  - name: signal_periods
    description: One row per signal, label and period, with each series that `ic_summary` tests.

  - name: rank_products
    description: One row per signal, label and symbol, with the products of their ranks through time.

  - name: quantile_returns
    description: One row per signal, label, development timestamp and quintile of the signal.
    config: *published
    columns:
      - *signal
      - *label
      - *timestamp
      - &quintile {name: quintile, description: 1 holds the lowest signals. Ties share a quintile.}
      - *n_rows
      - {name: mean_value, description: Their mean label.}
      - {name: weighted_value, description: "The same, weighted by size. NULL unless size is mapped."}

  - name: signal_turnover
    description: One row per signal, label, quintile and timestamp that follows another.
    config: *published
    columns:
      - *signal
      - *label
      - *timestamp
      - *quintile
      - {name: turnover, description: The share of the quintile's names that were not in it the period before.}
      - {name: rank_autocorrelation, description: The correlation of all names' ranks with their last.}

  - name: ic_by_fold
    description: One row per signal, label and validation window.
    config: *published
    columns:
      - *signal
      - *label
      - {name: fold, description: 0 is the latest.}
      - {name: n_periods, description: Timestamps with an IC.}
      - {name: mean_ic, description: Their mean IC.}
      - {name: r_squared, description: "1 - sum of squared errors / sum of squared labels, taking the signal as a prediction."}

  - name: ic_through_time
    description: One row per signal, label and symbol. It is the only IC that one index can have.
    config: *published
    columns:
      - *signal
      - *label
      - *symbol
      - {name: n_periods, description: Its rows with both.}
      - {name: ic, description: Spearman's correlation of the two over time.}
      - {name: p_value, description: The two-sided p-value of the cosine test on the products of their ranks.}
      - {name: cosine_terms, description: That test's terms.}
      - &note {name: p_value_note, description: It says when a test rests on under four terms.}

  - name: rank_sums
    description: One row a signal, label, timestamp and signal quintile, with the sums of its ranks.

  - name: ic_series
    description: One row a signal, label and development timestamp.
    config: *published
    columns:
      - *signal
      - *label
      - *timestamp
      - {name: n_names, description: Names with both the signal and the label.}
      - {name: ic, description: "Spearman's correlation. NULL where it is undefined, or under min_obs names."}

  - name: ic_summary
    description: One row a signal and label. Lead with `p_value`.
    config: *published
    columns:
      - *signal
      - *label
      - {name: n_periods, description: Timestamps with an IC.}
      - *min_obs
      - {name: mean_ic, description: The mean IC.}
      - {name: naive_t_stat, description: Its t-statistic if timestamps were independent.}
      - {name: hac_lags, description: Bartlett lags of the Newey-West estimator.}
      - {name: hac_se, description: The Newey-West standard error.}
      - {name: hac_t_stat, description: mean_ic over hac_se.}
      - {name: hac_p_value, description: "The book's two-sided p-value. Under overlap it rejects too often."}
      - {name: p_value, description: "The two-sided p-value of the equal-weighted cosine test, which has the right size."}
      - {name: p_value_bh, description: "p_value, Benjamini-Hochberg adjusted over every row of this table."}
      - {name: cosine_terms, description: That test's terms and degrees of freedom.}
      - {name: cosine_se, description: That test's standard error.}
      - {name: ic_over_baseline, description: "The mean of IC less the baseline's IC, both on the rows that have both signals."}
      - {name: ic_over_baseline_se, description: The cosine standard error of that difference.}
      - {name: ic_over_baseline_p_value, description: Its two-sided p-value.}
      - {name: is_baseline, description: The signal is the baseline.}
      - *null_reason
      - *note
      - {name: share_matched, description: The share of labelled rows that have the signal.}
      - {name: spread_mean, description: "The mean, over timestamps, of the highest occupied quintile's label less the lowest's."}
      - {name: spread_se, description: Its cosine standard error.}
      - {name: spread_p_value, description: Its two-sided p-value.}
      - {name: spread_sharpe, description: "The spread's mean over its deviation, times the root of the windows in a year."}
      - {name: turnover, description: The mean turnover of the highest quintile.}
      - {name: rank_autocorrelation, description: The mean correlation of the signal's ranks with the previous period's.}

  - name: ic_by_year
    description: One row a signal, label and development year.
    config: *published
    columns:
      - *signal
      - *label
      - *year
      - {name: n_periods, description: Timestamps with an IC.}
      - {name: mean_ic, description: Their mean IC.}

  - name: signal_quintiles
    description: One row a signal, label and quintile, formed within each development timestamp.
    config: *published
    columns:
      - *signal
      - *label
      - *quintile
      - *n_rows
      - {name: n_periods, description: Timestamps at which the quintile has a name.}
      - {name: mean_value, description: The mean over those timestamps of its mean label.}
      - {name: weighted_value, description: The same of its size-weighted mean.}

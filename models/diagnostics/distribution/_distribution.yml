models:
  - name: label_summary
    description: >
      Gives the moments and the effective sample size of the development rows. One row per label.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: n_rows, data_type: bigint, description: '{{ doc("development_rows") }}'}
      - name: n_eff
        data_type: double
        description: >
          Effective sample size: how many independent rows the label is worth, once overlapping
          windows of one symbol are discounted. It does not discount correlation across names.
      - {name: mean, data_type: double, description: "The mean, in the label's unit."}
      - {name: std, data_type: double, description: "The sample standard deviation, in the label's unit."}
      - {name: share_positive, data_type: double, description: The share above zero.}
      - {name: skew, data_type: double, description: "Skewness, with no small-sample correction."}
      - {name: kurtosis, data_type: double, description: "Excess kurtosis, with no small-sample correction."}
      - {name: min, data_type: double, description: "The lowest value, in the label's unit."}
      - {name: max, data_type: double, description: "The highest value, in the label's unit."}
      - {name: n_eff_ratio, data_type: double, description: n_eff over n_rows.}
      - name: full_overlap_ratio
        data_type: double
        description: "1 / the median window, in signal dates: that ratio on a panel with no gaps."
      - {name: null_reason, data_type: varchar, description: '{{ doc("null_reason") }}'}

  - name: label_quality
    description: >
      Gives coverage over all rows, and the percentiles of the development rows. One row per label.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: n_candidates, data_type: bigint, description: Trades or firm-months that could have had a value.}
      - {name: n_null, data_type: bigint, description: Those that have none.}
      - {name: coverage, data_type: double, description: The share that has one.}
      - {name: n_zero, data_type: bigint, description: Values of exactly zero.}
      - {name: p001, data_type: double, description: "The 0.1st percentile, in the label's unit."}
      - {name: p01, data_type: double, description: "The 1st percentile, in the label's unit."}
      - {name: p25, data_type: double, description: "The lower quartile, in the label's unit."}
      - {name: p50, data_type: double, description: "The median, in the label's unit."}
      - {name: p75, data_type: double, description: "The upper quartile, in the label's unit."}
      - {name: p99, data_type: double, description: "The 99th percentile, in the label's unit."}
      - {name: p999, data_type: double, description: "The 99.9th percentile, in the label's unit."}
      - {name: is_constant, data_type: boolean, description: Every value is the same.}
      - {name: has_non_finite, data_type: boolean, description: A value is NaN or infinite. A test keeps this false.}
      - name: has_extreme_tail
        data_type: boolean
        description: A value lies over ten times the p01-to-p99 range beyond that range.
      - {name: first_timestamp, data_type: date, description: The first candidate row's timestamp.}
      - {name: last_timestamp, data_type: date, description: The last candidate row's timestamp.}
      - {name: n_names, data_type: bigint, description: The number of symbols with a candidate row.}

  - name: label_histogram
    description: Bins the development rows. One row per label and bin that holds any.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: bin_start
        data_type: double
        description: "The lower edge, in the label's unit. NULL for the rows below the axis."
      - name: bin_end
        data_type: double
        description: "The upper edge, in the label's unit. NULL for the rows above the axis."
      - {name: n_rows, data_type: bigint, description: '{{ doc("development_rows") }}'}

  - name: label_dispersion
    description: >
      Measures how far apart the names' values lie. One row per label and development timestamp.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: n_names, data_type: bigint, description: Names with a value.}
      - {name: mean, data_type: double, description: "Their mean, in the label's unit."}
      - {name: dispersion, data_type: double, description: "Their sample standard deviation, in the label's unit."}

  - name: label_years
    description: Averages `label_dispersion` over each year. One row per label and year.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: year, data_type: bigint, description: '{{ doc("year") }}'}
      - {name: n_periods, data_type: bigint, description: Timestamps in the year.}
      - {name: median_names, data_type: double, description: The median cross-section.}
      - name: mean
        data_type: double
        description: >
          The mean of the timestamps' means, in the label's unit. For a class label, it shows the
          balance.
      - name: dispersion
        data_type: double
        description: "The mean of the timestamps' standard deviations, in the label's unit."

  - name: label_lags
    description: Chooses the lags at which autocorrelation is read. One row per label.

  - name: label_autocorrelation
    description: >
      Correlates the development rows with their name's later ones, in Python. One row per label and
      lag.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: lag
        data_type: bigint
        description: "Signal periods apart: sessions, months, or steps of the label's form."
      - name: autocorrelation
        data_type: double
        description: "Pearson's r over all pairs, after demeaning within each symbol."
      - {name: n_pairs, data_type: bigint, description: Pairs of rows exactly that far apart.}

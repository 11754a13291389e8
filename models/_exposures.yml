exposures:
  - name: label_files
    label: Label files
    type: ml
    config: {tags: [main_path]}
    description: >
      `labels/<label>.parquet` with its digest sidecar, `cv_config.json`, and the files of
      `layout: ml4t`. They are written only when a whole `dbt build` has passed.
    owner: {name: quantlabels}
    depends_on:
      - source('input', 'label_definitions')
      - source('input', 'studies')
      - ref('cv_folds')
      - ref('label_audit')
      - ref('labels')

  - name: report
    label: report.html
    type: dashboard
    description: One offline page for each study, drawn from the tables of `study.duckdb`.
    owner: {name: quantlabels}
    depends_on:
      - source('study', 'input_changes')
      - source('study', 'label_changes')
      - ref('build_warnings')
      - ref('cv_folds')
      - ref('fold_summary')
      - ref('gap_budgets')
      - ref('ic_by_fold')
      - ref('ic_by_year')
      - ref('ic_series')
      - ref('ic_summary')
      - ref('ic_through_time')
      - ref('label_audit')
      - ref('label_autocorrelation')
      - ref('label_coverage')
      - ref('label_flags')
      - ref('label_histogram')
      - ref('label_periods')
      - ref('label_quality')
      - ref('label_summary')
      - ref('label_tail')
      - ref('label_windows')
      - ref('label_years')
      - ref('missing_causes')
      - ref('signal_quintiles')
      - ref('signal_turnover')

  # An exposure cannot name a model of a study that is not being built, so each has its own.
  - name: option_outputs
    label: Option files and report
    type: dashboard
    description: What the label files and the report also read in the option study.
    owner: {name: quantlabels}
    config:
      enabled: "{{ (var('chain', none) is not none or var('firms', none) is none) | as_bool }}"
    depends_on:
      - ref('break_even_spreads')
      - ref('contract_returns')
      - ref('data_faults')
      - ref('given_prices')
      - ref('hedge_path')
      - ref('held_checksums')
      - ref('input_days')
      - ref('label_exits')
      - ref('missing_label_audit')
      - ref('trades')
      - ref('untraded_sessions')

  - name: firm_outputs
    label: Firm files and report
    type: dashboard
    description: What the label files and the report also read in the firm study.
    owner: {name: quantlabels}
    config:
      enabled: "{{ (var('firms', none) is not none or var('chain', none) is none) | as_bool }}"
    depends_on:
      - ref('alignment')
      - ref('ended_firms')
      - ref('firm_periods')
      - ref('prices')
      - ref('shifted_tail')

models:
  - name: label_coverage
    description: >
      Counts the rows with a value and under each cause, holdout included. One row per label and
      cause.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: missing_cause, data_type: varchar, description: '{{ doc("missing_cause") }}'}
      - {name: n_rows, data_type: bigint, description: '{{ doc("row_count") }}'}

  - name: label_windows
    description: >
      Counts the labelled rows by how long they are held, holdout included. One row per label,
      window length and count of calendar days.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: window_length, data_type: integer, description: Sessions or months of exposure.}
      - {name: calendar_days, data_type: bigint, description: Days from timestamp to label_end.}
      - {name: n_rows, data_type: bigint, description: '{{ doc("row_count") }}'}
      - {name: n_development_rows, data_type: bigint, description: Those outside the holdout.}

  - name: label_periods
    description: Measures each label's development windows in signal periods. One row per label.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: longest_window, data_type: integer, description: The most signal periods that a window spans.}
      - {name: n_rows, data_type: bigint, description: '{{ doc("development_rows") }}'}
      - {name: periods_a_year, data_type: integer, description: "252 sessions (365 where the market never closes), 52 weeks or 12 months."}
      - {name: windows_a_year, data_type: double, description: How many of its longest windows fit in a year.}

  - name: name_spans
    description: >
      Finds where each name's rows and values start and end. One row per label and symbol.

  - name: label_gaps
    description: >
      Places the missing rows in their name's history, holdout included. One row per label, symbol,
      place and cause.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: place
        data_type: varchar
        description: >
          leading (before the name's first value), interior, or trailing (no value follows).
      - {name: missing_cause, data_type: varchar, description: '{{ doc("missing_cause") }}'}
      - {name: n_rows, data_type: bigint, description: '{{ doc("row_count") }}'}

  - name: gap_budgets
    description: >
      Sets the gaps against those that open windows explain. Screened-out rows are no gap. One row
      per label.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: trailing_budget
        data_type: integer
        description: The rows at the end of a name's history whose window is expected to be open.
      - name: n_leading
        data_type: bigint
        description: Missing rows before their name's first value. None is expected.
      - name: n_interior
        data_type: bigint
        description: Missing rows between two values of their name. None is expected.
      - {name: n_trailing, data_type: bigint, description: Missing rows that no value of their name follows.}
      - {name: n_trailing_over_budget, data_type: bigint, description: "Those beyond the budget, summed over names."}

  - name: label_tail
    description: >
      Shows how labels run out near the end, holdout included. One row per label and distance from
      the end.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: bars_from_end
        data_type: integer
        description: "Sessions before the panel's last trade, or months before the firm's last."
      - {name: n_rows, data_type: bigint, description: '{{ doc("row_count") }}'}
      - {name: share_labelled, data_type: double, description: The share of them with a value.}

  - name: input_rows
    description: Accounts for every row of every input file. One row per input and reason.
    config: {tags: [published]}
    columns:
      - {name: input, data_type: varchar, description: '{{ doc("input") }}'}
      - name: reason
        data_type: varchar
        description: >
          used; or why the rows were left out: blank, not_an_option, repeated, other_snapshot,
          outside_dates, non_standard, closed_day, closure, max_symbols, or the `*_sql` var that
          removed them.
      - {name: n_rows, data_type: bigint, description: Rows as the files have them. Negative where a query added rows.}

  - name: input_warnings
    description: >
      Words the warnings about files or rows left out, and about rates. One row per warning.

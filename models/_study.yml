sources:
  - name: study
    schema: study
    description: >
      The tables that the end hook adds to each `study.duckdb` as it publishes. No model can make
      them, since they describe the build, or compare it with the last.
    config: {tags: [published], meta: {study: options and firms}}
    tables:
      - name: build_settings
        description: Records the vars that bear on the values. One row per var.
        columns:
          - {name: name, data_type: varchar, description: The var.}
          - {name: value, data_type: varchar, description: "Its value, as JSON."}

      - name: changed_rows
        description: >
          Lists the label rows that differ from the output that this build replaced. One row per
          such row.
        columns:
          - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
          - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
          - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
          - name: change
            data_type: varchar
            description: >
              added, removed, changed (value or label_end), or reweighted (weight alone).
          - {name: old_value, data_type: double, description: "The value in the replaced output, in the label's unit."}
          - {name: new_value, data_type: double, description: "The value now, in the label's unit."}

      - name: label_changes
        description: "Counts those rows. One row per label, and none on a first build."
        columns:
          - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
          - {name: n_added, data_type: bigint, description: Labelled rows that are new.}
          - {name: n_removed, data_type: bigint, description: Labelled rows that are gone.}
          - {name: n_changed, data_type: bigint, description: Rows whose value or label_end differs.}
          - {name: n_reweighted, data_type: bigint, description: Rows that differ only in weight.}

      - name: input_changes
        description: >
          Lists the inputs and settings that differ from the replaced output's. One row per
          difference.
        columns:
          - name: kind
            data_type: varchar
            description: "inputs (a digest), rows_read (a count) or config (a var or a definition)."
          - {name: name, data_type: varchar, description: "The input, var or label."}
          - {name: old, data_type: varchar, description: "Its value in the replaced output, as JSON."}
          - {name: new, data_type: varchar, description: "Its value now, as JSON."}

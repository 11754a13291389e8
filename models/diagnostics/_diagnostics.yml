models:
  - name: build_warnings
    description: Gathers the warnings that a build prints. One row per warning.
    config: {tags: [published]}
    columns:
      - {name: kind, data_type: varchar, description: The kind of warning.}
      - {name: message, data_type: varchar, description: What the build printed.}

  - name: label_flags
    description: >
      Lists the reasons to take care with a label, from which the report draws its verdict. One row
      per label and flag.
    config: {tags: [published]}
    columns:
      - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
      - name: flag
        data_type: varchar
        description: >
          no_statistics, no_fold, few_effective_rows (n_eff under 100), extreme_tail, many_zeros
          (over 5%), unbalanced_classes (the mean class is over a tenth of its range from the
          middle), many_gaps (over 10% beyond the budget) or missing_label_bias.
      - name: is_blocking
        data_type: boolean
        description: True if the label cannot be trained on and validated as it stands.
      - {name: message, data_type: varchar, description: "What was found, and what to do about it."}

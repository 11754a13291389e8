analyses:
  - name: follow_one_trade
    description: "For the option study. Shows one trade's quotes, delta and hedge, day by day."
  - name: trace_a_repair
    description: >
      For the option study. Shows each repaired mark as given and as used, with its verdict.
  - name: training_set
    description: "For either study. Gives one label's rows in the latest fold, with their weights."
  - name: why_is_this_label_missing
    description: "For the option study. Gives a missing label's cause, and the sessions behind it."
  - name: worst_losses
    description: >
      For the option study. Lists the twenty worst development values, with their contracts and
      parts.

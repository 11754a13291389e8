name: quantlabels
version: 0.1.0
profile: quantlabels
require-dbt-version: [">=1.11.0", "<1.12.0"]

analysis-paths: [analysis]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

# Give vars here or with --vars. docs/vars.md lists them; quantlabels.settings holds the defaults.
on-run-start: "{{ open_inputs() }}"
on-run-end: "{{ publish(results) }}"

# A study's models enable themselves, by has_study(): a config here could see --vars alone.
models:
  quantlabels:
    +materialized: scratch_table
    options:
      +tags: options
      +docs: {node_color: "#b35900"}
    firms:
      +tags: firms
      +docs: {node_color: "#8f4a73"}
    labels:
      +docs: {node_color: "#1f5fa8"}
    diagnostics:
      +docs: {node_color: "#00795a"}
    staging:
      +docs: {node_color: "#5b6470"}

seeds:
  quantlabels:
    +full_refresh: true
    # Read and checked by the start hook, which needs them before any seed could load.
    default_firm_labels:
      +enabled: false
    default_labels:
      +enabled: false
    structures:
      +enabled: false
    vendor_presets:
      +enabled: false

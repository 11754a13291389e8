name: quantlabels
version: 0.1.0
profile: quantlabels
require-dbt-version: [">=1.12.0", "<1.13.0"]

analysis-paths: [analysis]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  log_level_file: info
  hints_enabled: false

# Give vars here or with --vars. docs/vars.md lists them; quantlabels.settings holds the defaults.
on-run-start: "{{ open_inputs() }}"
on-run-end: "{{ publish(results) }}"

# A study's models enable themselves, by has_study(): a config here cannot see this file's vars.
models:
  quantlabels:
    +materialized: table
    +meta: {study: options and firms}
    options:
      +materialized: cached_table
      +tags: options
      +meta: {study: options}
      +docs: {node_color: "#d2600a"}
    firms:
      +materialized: cached_table
      +tags: firms
      +meta: {study: firms}
      +docs: {node_color: "#b5479b"}
    labels:
      +materialized: cached_table
      +docs: {node_color: "#5a6ff0"}
    diagnostics:
      +materialized: cached_table
      +docs: {node_color: "#2e9440"}
    staging:
      +materialized: cached_table
      +docs: {node_color: "#737a86"}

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

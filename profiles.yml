quantlabels:
  target: scratch
  outputs:
    scratch:
      type: duckdb
      # Models are built here. What users open is a copy, published once every test has passed.
      path: "{{ flags.TARGET_PATH or 'target' }}/scratch.duckdb"
      threads: 3
      plugins:
        - module: quantlabels.plugin
          alias: quantlabels

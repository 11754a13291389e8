seeds:
  - name: missing_causes
    description: Explains why a label can be missing, in the order that causes are tried. One row per cause.
  - name: index_roots
    description: >
      Says which index options settle at the open: `always`, `never`, or only the `monthly`
      expiration. `is_on_future` marks those that follow a future. A root that is not listed follows
      its symbol. One row per root.

seeds:
  - name: missing_causes
    description: One row for each reason that a label can be missing, in the order they are tried.
  - name: index_roots
    description: >
      One row for each option root of an index that has contracts settled at the open: `always`,
      `never`, or only the `monthly` expiration. A root that is not listed follows its symbol.
      `is_on_future` says that its options follow a future, not the index.

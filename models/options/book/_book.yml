models:
  - name: straddle_days
    description: >
      Lays out the first eleven days of the default straddle, for `layout: ml4t`. One row per
      straddle and day.

  - name: hedge_path
    description: Gives the columns of the book's hedge_path.parquet. One row per straddle and day.

  - name: contract_returns
    description: Gives the columns of the book's contract_returns.parquet. One row per straddle.

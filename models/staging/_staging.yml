models:
  - name: daily_rates
    description: >
      Carries each interest rate forward to the next. One row per calendar day from the first rate
      on.

  - name: dropped_symbols
    description: Finds the names that `max_symbols` leaves out. One row per input and name.

  - name: changed_contracts
    description: >
      Finds contracts whose root or strike changed while their `contract_id` did not, as
      OptionMetrics' did in 2010. One row per such contract, with its first root.

  - name: stg_legs
    description: >
      Gives every vendor's chain one shape, and leaves out non-standard contracts. One row per
      contract and day, with its values as written. It is a view, so the files are read in place.
    config: {tags: [main_path]}

  - name: stg_chain
    description: >
      Cleans the quotes, so that sentinels and NaN are NULL, a put's delta is negative and strikes
      are exact keys. One row per contract and day.

  - name: stg_bars
    description: >
      Cleans the stocks' daily closes, and turns dividends and split ratios into factors. One row
      per symbol and day.

  - name: stg_firms
    description: >
      Cleans the panel, and compounds any delisting return into `ret`. One row per firm and month or
      session.

  - name: stg_signals
    description: >
      Stacks your signals, and the panel's scored columns. One row per signal, symbol and date that
      has a value.

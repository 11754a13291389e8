sources:
  - name: input
    schema: input
    description: >
      Views over the user's files, which the start hook creates from the vars. Columns have our
      names and types, and are NULL where the files lack them. Nothing is copied from Parquet.
    tables:
      - name: chain
        description: One row a contract and day (or a strike and day), from the `chain` var.
      - name: bars
        description: One row a symbol and day, from the `bars` var. Empty without it.
      - name: firms
        description: One row per firm and month or session, from the `firms` var.
      - name: signals
        description: One row a symbol and timestamp, from the `signals` var. Empty without it.
      - name: rates
        description: One row per date, from the `rates` var if that names a file.
      - name: structures
        description: One row for each distinct way of selecting trades. Labels that agree share one.
      - name: structure_legs
        description: >
          One row per structure and leg, with the rule that finds its contract and its screens.
          Quantities are as bought: a short label holds their opposite.
      - name: files
        description: One row for each file of each input, with its rows. NULL if it was passed over.
      - name: rows_left_out
        description: One row for each input and reason for which rows were left out while reading.
      - name: signal_names
        description: One row for each numeric column of the signals file.
      - name: sessions
        description: One row a session of the exchange, from exchange_calendars.
      - name: label_definitions
        description: >
          One row a label: the `labels` var or else `seeds/default_labels.csv`, and
          likewise `firm_labels`.
      - name: studies
        description: One row for each study in this build, with its baseline signal and fold sizes.

models:
  - name: daily_rates
    description: One row per calendar day from the first rate on, with the annual rate known on it.
  - name: dropped_symbols
    description: One row for each name of the chain or the panel that `max_symbols` leaves out.
  - name: changed_contracts
    description: >
      One row for each contract whose root or strike changed while its `contract_id` did not, with
      its first root. OptionMetrics' open contracts were renamed in 2010.
  - name: stg_legs
    description: >
      One row a standard contract and day, with its values as the vendor wrote them. A view, so the
      chain is read in place.
  - name: stg_chain
    description: >
      One row a standard contract and day. Sentinels and NaN are NULL, a put's delta is negative,
      and strikes are exact keys.
  - name: stg_bars
    description: One row a symbol and day, with dividends and split ratios turned into factors.
  - name: stg_firms
    description: One row a firm and month, with any delisting return compounded into `ret`.
  - name: stg_signals
    description: One row a signal, symbol and timestamp that has a value.

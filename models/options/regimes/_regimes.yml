models:
  - name: closes
    description: >
      Applies the verdicts to the stock's price, and sets it against the one before. One row per
      symbol and session.

  - name: price_events
    description: >
      Finds new securities, recorded corporate actions and jumps. One row per symbol and such
      session.

  - name: restatements
    description: >
      Decides where a stock's price changes its basis, as in a split. One row per symbol and session
      that either method takes for one.
    config: {tags: [main_path]}

  - name: regimes
    description: >
      Numbers the stretches between restatements. One row per symbol and session with a price or a
      restatement.
    config: {tags: [main_path, published, large]}
    columns:
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: timestamp, data_type: date, description: The session.}
      - {name: regime_id, data_type: integer, description: "The symbol's restatements so far, this session's included."}
      - name: reason
        data_type: varchar
        description: >
          On a restatement: new_security, recorded_action, unconfirmed_jump or relisting; under
          `book`, outside_band.
      - {name: close, data_type: double, description: The unadjusted close.}

  - name: regime_spans
    description: >
      Gives each regime's first and last session. A label is void if its signal and its exit lie in
      different regimes. One row per symbol and regime after its first.
    config: {tags: [main_path]}

  - name: realised_volatility
    description: >
      Measures the annualised deviation of recent adjusted returns. One row per symbol and session
      that ends an unbroken window.

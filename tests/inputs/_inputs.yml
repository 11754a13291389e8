data_tests:
  - name: dates_are_not_shifted
    description: >
      Refuses a chain, bars or daily signals whose dates miss a weekday and fill a closed one, as
      after a change of time zone.
  - name: duplicate_quotes_agree
    description: Refuses conflicting copies of a quote that can reach a label.
  - name: prices_are_on_the_basis_of_the_quotes
    description: "Refuses closes or stock prices that are adjusted or shifted, for most names."
  - name: rates_are_decimals_and_cover_the_labels
    description: >
      Refuses rates of 1 or more or below -0.05, as in percent, or rates that begin after the first
      decision that needs one.
  - name: returns_are_decimals
    description: >
      Refuses a panel whose returns are in percent or absurd, whose dates are shifted, or that has
      no rows in range.
  - name: signals_match_some_row
    description: Refuses signals whose keys match no row of the study.
  - name: some_trade_is_selected
    description: "Refuses a structure that finds no trade, and says which screen removed them."
  - name: the_reversal_carries_the_previous_label_and_no_other
    description: >
      Refuses a panel whose ST_REV contradicts return_timing, and names the timing that fits.
  - name: units_and_symbols_agree
    description: >
      Refuses strikes, deltas or volatilities in the wrong unit, and bars that lack most of the
      chain's symbols.
  - name: yahoo_closes_are_not_adjusted_for_dividends
    description: Refuses Yahoo bars that were downloaded with auto_adjust on.

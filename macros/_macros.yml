macros:
  - name: exact_sum
    description: >
      Sums doubles as integers, so that the result does not depend on the order of the rows.
  - name: exact_mean
    description: "The mean, by exact_sum."
  - name: doubled_rank
    description: "Twice the average rank over a window, which is a whole number whatever the ties."
  - name: correlation
    description: Pearson's r from sums. NULL where either side is constant.
  - name: is_outside
    description: "Whether a ratio lies outside a band of [low, high]."
  - name: sum_of_legs
    description: "Sums a value over a trade's legs, whatever their order. NaN if any leg lacks it."
  - name: rank_sums
    description: The five sums from which two ranks' correlation is taken.
  - name: rank_correlation
    description: "The correlation of two columns of ranks, as an aggregate."
  - name: duckdb__get_catalog_results_sql
    description: >
      Makes this site list a published table's columns and types as study.duckdb has them.
  - name: observed
    description: "A number, or NULL for NaN, infinity and the sentinel -99.99."
  - name: positive
    description: "A finite number above zero, or else NULL."
  - name: code
    description: "An id or a group, without the .0 that a whole number may have gained."
  - name: price
    description: "A quote from 0 to a million, or else NULL."
  - name: signed_delta
    description: "A delta that is negative for a put, or NULL if it is out of range."
  - name: strike_key
    description: "A strike rounded to four places, so that it can be joined on."
  - name: lowest_return
    description: The lowest return that a firm can have.
  - name: is_non_standard
    description: Whether a row of the chain is an adjusted contract.
  - name: bare_symbol
    description: An index's symbol without the marks that vendors add.
  - name: call_plugin
    description: "Runs one step of the Python plugin, and returns its result."
  - name: runs_hooks
    description: Whether this dbt command reads the inputs.
  - name: open_inputs
    description: >
      The start hook. It checks the vars, and creates the sources, setting() and has_column().
  - name: publish
    description: The end hook. It publishes the studies if a whole build has passed.
  - name: materialization_cached_table_duckdb
    description: "Builds a table, unless its SQL, its settings and its parents are as they were."
  - name: materialization_incremental_scan_duckdb
    description: >
      The same for a scan of the chain, which reads again only the days whose files changed.
  - name: is_jump
    description: Whether a ratio of closes is large enough to be checked for a split.
  - name: is_at_close
    description: Whether a stock price is within 0.5% of the bar's close.
  - name: side_beyond
    description: "1 or -1 where a ratio is beyond a limit above or below 1, and otherwise 0."
  - name: quoted_mid
    description: "A contract's mid, or NULL if its quote is crossed, empty or a stub."
  - name: held_mid
    description: "The same for a held contract, which under the book's method also needs a bid."
  - name: vendor_delta
    description: "The vendor's delta, or NULL if it is a filler."
  - name: parity_forward
    description: The forward price that put-call parity implies.
  - name: time_value
    description: "The price of whichever right is out of the money, which Black's model inverts."
  - name: payoff
    description: What a list of legs is worth at expiration.
  - name: is_liquid
    description: Whether a quote passes the screens on its bid and spread.
  - name: at_nearest
    description: >
      The value at the least distance from a leg's target, and then at the lower strike.
  - name: listing_id
    description: A key for one expiration of one root on one day.
  - name: exit_reasons
    description: The type of the column exit_reason.
  - name: is_wide
    description: Whether a quote's spread is wide enough to be doubted.
  - name: has_study
    description: Whether this build includes the option or the firm study.
  - name: is_in_date_range
    description: Whether a day lies between start_date and end_date.
  - name: is_holdout
    description: Whether a day is on or after holdout_start.
  - name: refuse
    description: Ends a test of the inputs by failing with its messages.
  - name: first_few
    description: "Up to three examples, for a message."
  - name: chain_has_spot
    description: Whether the chain gives the stock's price.
  - name: is_input_of
    description: Whether an input belongs to a study.
  - name: beside
    description: "ref() without the database's name, for a view that is published with its parents."
  - name: is_daily
    description: Whether the panel is daily.
  - name: is_in_fold
    description: "Whether a label row trains or validates in a fold, after purging."

sources:
  - name: input
    schema: input
    description: >
      Your files and vars, as the start hook lays them out. Columns have our names and types, and
      are NULL where the files lack them. An input that you did not give is empty.
    tables:
      - name: chain
        config: {tags: [main_path]}
        description: >
          Option quotes, from the `chain` var. One row per contract and day, or per strike and day.
        columns:
          - {name: date, data_type: date, description: The day of the quote.}
          - {name: expiration, data_type: date, description: "The expiration, as stated."}
          - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
          - {name: call_put, data_type: varchar, description: C or P.}
          - {name: strike, data_type: double, description: "The strike, per share."}
          - {name: bid, data_type: double, description: "The contract's bid, per share."}
          - {name: ask, data_type: double, description: "The contract's ask, per share."}
          - {name: delta, data_type: double, description: The contract's delta.}
          - name: implied_vol
            data_type: double
            description: "The contract's implied volatility, where 0.25 is 25% a year."
          - {name: volume, data_type: double, description: "The contract's volume, in contracts."}
          - {name: open_interest, data_type: double, description: "The contract's open interest, in contracts."}
          - {name: underlying_price, data_type: double, description: The stock's price when the quote was taken.}
          - name: iv_convergence
            data_type: varchar
            description: "CONVERGED, or blank, if the vendor trusts its greeks."
          - {name: root, data_type: varchar, description: The option's root symbol.}
          - name: contract
            data_type: varchar
            description: An OCC symbol that could not be read. NULL for all others.
          - {name: underlying_bid, data_type: double, description: The stock's bid.}
          - {name: underlying_ask, data_type: double, description: The stock's ask.}
          - {name: index_price, data_type: double, description: "An index's level, which replaces underlying_price."}
          - {name: contract_size, data_type: double, description: Shares that the contract delivers.}
          - {name: contract_id, data_type: varchar, description: "The vendor's id, which outlives a change of root."}
          - {name: call_bid, data_type: double, description: "Where a row is a strike: the call's bid, per share."}
          - {name: call_ask, data_type: double, description: "Where a row is a strike: the call's ask, per share."}
          - {name: call_delta, data_type: double, description: "Where a row is a strike: the call's delta."}
          - name: call_implied_vol
            data_type: double
            description: >
              Where a row is a strike: the call's implied volatility, where 0.25 is 25% a year.
          - name: call_volume
            data_type: double
            description: "Where a row is a strike: the call's volume, in contracts."
          - name: call_open_interest
            data_type: double
            description: "Where a row is a strike: the call's open interest, in contracts."
          - {name: put_bid, data_type: double, description: "Where a row is a strike: the put's bid, per share."}
          - {name: put_ask, data_type: double, description: "Where a row is a strike: the put's ask, per share."}
          - {name: put_delta, data_type: double, description: "Where a row is a strike: the put's delta."}
          - name: put_implied_vol
            data_type: double
            description: >
              Where a row is a strike: the put's implied volatility, where 0.25 is 25% a year.
          - name: put_volume
            data_type: double
            description: "Where a row is a strike: the put's volume, in contracts."
          - name: put_open_interest
            data_type: double
            description: "Where a row is a strike: the put's open interest, in contracts."
          - {name: is_non_standard, data_type: boolean, description: True for an adjusted contract.}
          - {name: is_am_settled, data_type: boolean, description: True if it settles at the open.}
          - {name: time, data_type: varchar, description: "The time of day, as HH:MM, that snapshot_time reads."}

      - name: bars
        description: "The stocks' daily closes, from the `bars` var. One row per symbol and day."
        columns:
          - {name: timestamp, data_type: date, description: The day.}
          - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
          - {name: close, data_type: double, description: "The unadjusted close, per share."}
          - name: adjustment_factor
            data_type: double
            description: "That day's multiplier of the price: 0.25 on a 4-for-1 split."
          - name: adj_factor
            data_type: double
            description: "The cumulative factor: the adjusted close is close times this."
          - {name: settlement_price, data_type: double, description: An index's special opening quotation.}
          - {name: sec_id, data_type: varchar, description: "The security's id, which changes when a ticker is reused."}
          - name: adjustment_reason
            data_type: varchar
            description: "The kind of corporate action, such as CASHDIV or SUBDIV."
          - {name: signed_close, data_type: double, description: A close whose sign is a flag.}
          - {name: split_adjusted_close, data_type: double, description: A close divided by all later splits.}
          - {name: adjusted_close, data_type: double, description: A close adjusted for splits and dividends.}
          - {name: dividend, data_type: double, description: "The cash dividend that goes ex, per share."}
          - {name: split_ratio, data_type: double, description: New shares for each old one.}

      - name: firms
        description: >
          The panel, from the `firms` var. Its other columns come along as characteristics. One row
          per firm and month or session.
        columns:
          - {name: timestamp, data_type: date, description: The row's date.}
          - {name: symbol, data_type: varchar, description: The firm.}
          - name: ret
            data_type: double
            description: "The return, where 0.01 is 1%. return_timing says when it was earned."
          - name: adjusted_close
            data_type: double
            description: "A close adjusted for splits and dividends, if there is no ret."
          - name: ST_REV
            data_type: double
            description: "The last known month's return, or its rank. It checks return_timing."
          - name: r12_2
            data_type: double
            description: >
              The return from twelve to two months back, or its rank. It is the baseline signal.
          - {name: in_universe, data_type: boolean, description: False for a row to screen out.}
          - {name: delisting_ret, data_type: double, description: "The return on delisting, where 0.01 is 1%."}
          - {name: delisting_code, data_type: double, description: CRSP's code for the delisting.}
          - {name: __size, data_type: double, description: "The column mapped as size, in its own unit."}
          - {name: __close, data_type: double, description: "An unadjusted close, per share."}
          - {name: __adj_factor, data_type: double, description: The factor that adjusts that close.}
          - {name: __group, data_type: varchar, description: The column mapped as group.}

      - name: signals
        description: >
          Your signals, from the `signals` var, with a column for each. One row per symbol and date.
        columns:
          - {name: timestamp, data_type: date, description: "The date key: known_at, or timestamp."}
          - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
          - {name: __is_known_at, data_type: boolean, description: True if the key is known_at.}

      - name: rates
        description: "Interest rates, from the `rates` var if it names a file. One row per date."
        columns:
          - {name: timestamp, data_type: date, description: The first day on which the rate is known.}
          - {name: symbol, data_type: varchar, description: "A constant, so that every input has the same keys."}
          - {name: rate, data_type: double, description: "The annual rate, where 0.04 is 4%."}

      - name: structures
        description: >
          The distinct ways of selecting trades. Labels that select alike share one. One row per
          structure.
        columns:
          - {name: structure_id, data_type: utinyint, description: '{{ doc("structure_id") }}'}
          - {name: structure, data_type: varchar, description: '{{ doc("structure") }}'}
          - {name: instrument_id, data_type: varchar, description: '{{ doc("instrument_id") }}'}
          - {name: form, data_type: varchar, description: The sessions on which trades are formed.}
          - {name: entry_lag, data_type: integer, description: Sessions from the signal to the entry.}
          - {name: expirations, data_type: varchar, description: "any, or monthly."}
          - {name: balance, data_type: boolean, description: True if the legs are reweighted to zero delta.}
          - {name: n_legs, data_type: integer, description: The number of legs.}
          - {name: n_tenors, data_type: integer, description: The number of expirations among them.}
          - name: days_quoted
            data_type: integer
            description: The most sessions after entry on which a label needs quotes.
          - name: days_left_quoted
            data_type: integer
            description: >
              The fewest calendar days to expiration at which a label exits by that count.
          - {name: settles, data_type: boolean, description: True if a label holds it to expiration.}
          - {name: is_rehedged, data_type: boolean, description: True if a label hedges it daily.}

      - name: structure_legs
        description: >
          The rule that finds each leg's contract, and its screens. One row per structure and leg.
        columns:
          - {name: structure_id, data_type: utinyint, description: '{{ doc("structure_id") }}'}
          - {name: leg, data_type: utinyint, description: '{{ doc("leg") }}'}
          - {name: is_call, data_type: boolean, description: True for a call.}
          - {name: quantity, data_type: integer, description: "Contracts, as bought. A short label holds the opposite."}
          - {name: tenor, data_type: utinyint, description: Legs of one tenor share an expiration. 0 is the first.}
          - {name: dte, data_type: integer, description: "The target for calendar days to expiration, if any."}
          - {name: min_dte, data_type: integer, description: The fewest calendar days to expiration.}
          - {name: max_dte, data_type: integer, description: The most calendar days to expiration.}
          - {name: rule, data_type: varchar, description: "delta, moneyness, strike, or pair for a straddle."}
          - name: target
            data_type: double
            description: >
              An absolute delta, a strike over the stock's price, or an offset from the anchor's
              strike.
          - {name: tolerance, data_type: double, description: "How far from the target it may lie, in the same unit."}
          - {name: anchor, data_type: utinyint, description: The leg whose strike it follows.}
          - {name: min_bid, data_type: double, description: "The lowest bid, per share."}
          - {name: max_spread, data_type: double, description: The widest (ask - bid) / mid.}
          - {name: min_volume, data_type: double, description: "The least volume, in contracts."}
          - {name: min_open_interest, data_type: double, description: "The least open interest, in contracts."}

      - name: files
        description: The files that were found. One row per input and file.
        columns:
          - {name: input, data_type: varchar, description: '{{ doc("input") }}'}
          - {name: file, data_type: varchar, description: Its path.}
          - {name: n_rows, data_type: bigint, description: Its rows. NULL if it was passed over.}

      - name: columns_lacking
        description: Our columns that only some files have. One row per input and column.
        columns:
          - {name: input, data_type: varchar, description: '{{ doc("input") }}'}
          - {name: name, data_type: varchar, description: Our name for the column.}
          - {name: file, data_type: varchar, description: The first file without it.}

      - name: rows_left_out
        description: The rows left out while reading. One row per input and reason.
        columns:
          - {name: input, data_type: varchar, description: '{{ doc("input") }}'}
          - {name: reason, data_type: varchar, description: As in input_rows.}
          - {name: n_rows, data_type: bigint, description: '{{ doc("row_count") }}'}

      - name: signal_names
        description: "The signals to score, besides the baseline. One row per signal."
        columns:
          - {name: signal_id, data_type: integer, description: "Its number, from 1."}
          - {name: signal, data_type: varchar, description: '{{ doc("signal") }}'}
          - {name: column_name, data_type: varchar, description: Its column in the input.}
          - {name: is_characteristic, data_type: boolean, description: True if it is one of the panel's columns.}

      - name: sessions
        description: "The exchange's trading days, from exchange_calendars. One row per session."
        columns:
          - {name: timestamp, data_type: date, description: The session's date.}

      - name: label_definitions
        description: >
          The vars `labels` and `firm_labels`, or else their default seeds. One row per label.
        columns:
          - {name: label, data_type: varchar, description: '{{ doc("label") }}'}
          - {name: study, data_type: varchar, description: '{{ doc("study") }}'}
          - {name: structure, data_type: varchar, description: '{{ doc("structure") }}'}
          - {name: structure_id, data_type: utinyint, description: '{{ doc("structure_id") }}'}
          - {name: instrument_id, data_type: varchar, description: '{{ doc("instrument_id") }}'}
          - {name: side, data_type: varchar, description: short or long.}
          - {name: sign, data_type: tinyint, description: "1 or -1: the label holds this times the legs' quantities."}
          - {name: form, data_type: varchar, description: The sessions on which trades are formed.}
          - {name: entry_lag, data_type: integer, description: Sessions from a decision to its trade.}
          - {name: exit_rule, data_type: varchar, description: "sessions, expiry, month_end or dte."}
          - {name: max_dte, data_type: integer, description: The most calendar days to the first expiration.}
          - name: exit_sessions
            data_type: integer
            description: Sessions from entry to the closing trade. NULL under any other exit.
          - name: exit_days_left
            data_type: integer
            description: "Under the rule dte, the days to expiration at which it closes."
          - {name: take_profit, data_type: double, description: The share of the premium gained that closes it early.}
          - {name: stop_loss, data_type: double, description: The share of the premium lost that closes it early.}
          - {name: hedge, data_type: boolean, description: "The delta is hedged, daily or once."}
          - {name: is_rehedged, data_type: boolean, description: The hedge is reset on each session.}
          - name: max_hedge_gap
            data_type: integer
            description: The most unquoted sessions in a row that a daily hedge is held over.
          - {name: financing, data_type: boolean, description: The position earns or pays interest.}
          - {name: spread_paid, data_type: double, description: The share of each half-spread paid.}
          - {name: commission, data_type: double, description: "Per contract of 100 shares, leg and trade."}
          - {name: hedge_cost_bps, data_type: double, description: Basis points on the stock traded.}
          - {name: scale, data_type: varchar, description: "The divisor: premium, spot, capital or max_loss."}
          - {name: transform, data_type: varchar, description: "none, winsor, class, rank or zscore."}
          - {name: classes, data_type: integer, description: The number of classes under that transform.}
          - {name: horizon, data_type: integer, description: "A firm label's window, in months or sessions."}
          - {name: window_id, data_type: utinyint, description: Firm labels with the same window share this number.}
          - name: benchmark
            data_type: varchar
            description: "What a firm's return is net of: none, risk_free, market or group."
          - {name: value_weighted, data_type: boolean, description: That mean is weighted by size.}

      - name: studies
        description: "The studies in this build, and the sizes of their folds. One row per study."
        columns:
          - {name: study, data_type: varchar, description: '{{ doc("study") }}'}
          - {name: baseline_signal, data_type: varchar, description: vrp or r12_2.}
          - {name: n_folds, data_type: integer, description: The number of folds wanted.}
          - {name: train_size, data_type: varchar, description: "The training window, such as 2 years."}
          - {name: val_size, data_type: varchar, description: The validation window.}
          - {name: buffer, data_type: varchar, description: The gap between them.}

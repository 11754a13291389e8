models:
  - name: positions
    description: >
      Merges trades that hold the same contracts, so that they are marked once. One row per
      position.

  - name: held_strikes
    description: >
      Says on which sessions each strike must be read, for marks and for checks. One row per strike
      that any position holds.
    config: {tags: [main_path]}

  - name: held_quotes
    description: >
      Scans the chain for both rights of every held strike. One row per contract and day, as the
      vendor wrote it.
    config: {tags: [main_path]}

  - name: held_checksums
    description: >
      Sums the held quotes, for the digest of a label's inputs. One row per held strike.

  - name: clean_quotes
    description: >
      Cleans the held quotes, and gives each a stock price. One row per contract and day.
    config: {tags: [main_path]}

  - name: odd_strikes
    description: >
      Finds the strikes that cannot be marked from their own quote alone. One row per held strike
      and day.

  - name: paired_marks
    description: >
      Marks the odd strikes after the verdicts and with the help of the opposite right, deriving a
      missing delta. One row per held contract and day.

  - name: contract_marks
    description: >
      Gives each held contract its mid and delta, after any repair. One row per contract and day on
      which the chain lists it.
    config: {tags: [main_path, published, large]}
    columns:
      - {name: strike_id, data_type: ubigint, description: '{{ doc("strike_id") }}'}
      - {name: timestamp, data_type: date, description: The day.}
      - {name: is_call, data_type: boolean, description: It is the call at that strike.}
      - {name: bid, data_type: double, description: '{{ doc("bid") }}'}
      - {name: ask, data_type: double, description: '{{ doc("ask") }}'}
      - {name: mid, data_type: double, description: '{{ doc("contract_mid") }}'}
      - {name: delta, data_type: double, description: '{{ doc("contract_delta") }}'}
      - {name: is_delta_derived, data_type: boolean, description: '{{ doc("is_delta_derived") }}'}

  - name: leg_marks
    description: >
      Shows each leg's quotes, as given and as used. One row per trade, leg and day on which its
      contract was read, for any trade.
    config: {tags: [published]}
    columns:
      - {name: trade_id, data_type: integer, description: '{{ doc("trade_id") }}'}
      - {name: leg, data_type: utinyint, description: '{{ doc("leg") }}'}
      - {name: session, data_type: date, description: The day.}
      - {name: bid, data_type: double, description: '{{ doc("bid") }}'}
      - {name: ask, data_type: double, description: '{{ doc("ask") }}'}
      - {name: mid, data_type: double, description: '{{ doc("contract_mid") }}'}
      - {name: delta, data_type: double, description: '{{ doc("contract_delta") }}'}
      - {name: is_delta_derived, data_type: boolean, description: '{{ doc("is_delta_derived") }}'}
      - {name: bid_as_given, data_type: double, description: The bid before any repair.}
      - {name: ask_as_given, data_type: double, description: The ask before any repair.}

  - name: ledger
    description: >
      Adds up each position's legs. Every option label is read from this. One row per position and
      session on which the chain lists it.
    config: {tags: [main_path, published, large]}
    columns:
      - {name: position_id, data_type: integer, description: '{{ doc("position_id") }}'}
      - {name: bar, data_type: integer, description: '{{ doc("bar") }}'}
      - {name: mid, data_type: double, description: '{{ doc("position_mid") }}'}
      - name: half_spread
        data_type: double
        description: "Half the legs' quoted spreads, each times its absolute quantity, per share."
      - {name: delta, data_type: double, description: '{{ doc("position_delta") }}'}
      - {name: is_delta_derived, data_type: boolean, description: '{{ doc("is_delta_derived") }}'}
      - {name: spot, data_type: double, description: '{{ doc("spot") }}'}
      - {name: mid_as_given, data_type: double, description: '{{ doc("mid_as_given") }}'}
      - {name: spot_as_given, data_type: double, description: '{{ doc("spot_as_given") }}'}

  - name: position_marks
    description: >
      Adds the day's hedge, and the first call and put, to the ledger. One row per position and
      session.
    config: {tags: [published]}
    columns:
      - {name: position_id, data_type: integer, description: '{{ doc("position_id") }}'}
      - {name: bar, data_type: integer, description: '{{ doc("bar") }}'}
      - {name: call_bid, data_type: double, description: '{{ doc("call_bid") }}'}
      - {name: call_ask, data_type: double, description: '{{ doc("call_ask") }}'}
      - {name: put_bid, data_type: double, description: '{{ doc("put_bid") }}'}
      - {name: put_ask, data_type: double, description: '{{ doc("put_ask") }}'}
      - {name: mid, data_type: double, description: '{{ doc("position_mid") }}'}
      - {name: delta, data_type: double, description: '{{ doc("position_delta") }}'}
      - {name: is_delta_derived, data_type: boolean, description: '{{ doc("is_delta_derived") }}'}
      - {name: spot, data_type: double, description: '{{ doc("spot") }}'}
      - {name: mid_as_given, data_type: double, description: '{{ doc("mid_as_given") }}'}
      - {name: spot_as_given, data_type: double, description: '{{ doc("spot_as_given") }}'}
      - {name: delta_carried, data_type: double, description: The previous session's delta.}
      - {name: hedge_pnl, data_type: double, description: '{{ doc("hedge_pnl") }}'}

  - name: signal_volatilities
    description: >
      Averages the legs' implied volatilities at the signal, deriving any that is missing. One row
      per trade.

  - name: trades
    description: >
      Gathers each trade's contracts, features, entry and settlement. Prices are per share. One row
      per trade.
    config: {tags: [main_path, published, large]}
    columns:
      - {name: trade_id, data_type: integer, description: '{{ doc("trade_id") }}'}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: instrument_id, data_type: varchar, description: '{{ doc("instrument_id") }}'}
      - {name: structure, data_type: varchar, description: '{{ doc("structure") }}'}
      - name: root
        data_type: varchar
        description: >
          The option root: the symbol where it is blank, and NULL if the chain has no such column.
          Of a trade with several, the first in the alphabet among those of its first expiration.
      - {name: expiration, data_type: date, description: '{{ doc("expiration") }}'}
      - {name: strike, data_type: double, description: "The first call's strike, or else the first put's."}
      - {name: call_strike, data_type: double, description: The first call's strike. `trade_legs` has every leg.}
      - {name: put_strike, data_type: double, description: The first put's strike.}
      - name: is_am_settled
        data_type: boolean
        description: "The contract settles at the open, so it takes the bars' settlement_price."
      - {name: dte_calendar, data_type: integer, description: Calendar days from the signal to expiration.}
      - name: iv_atm
        data_type: double
        description: The mean of the legs' implied volatilities at the signal. 0.25 is 25% a year.
      - name: vrp
        data_type: double
        description: "The baseline signal: iv_atm less realised volatility, in the same unit."
      - {name: signal_spread, data_type: double, description: (ask - bid) / mid of the legs together at the signal.}
      - {name: entry_date, data_type: date, description: The session of entry.}
      - name: entry_mid
        data_type: double
        description: "The position's mid at entry, per share: the premium, negative for a credit."
      - {name: entry_half_spread, data_type: double, description: "Half the legs' quoted spreads at entry, per share."}
      - {name: entry_delta, data_type: double, description: The sum of the legs' deltas at entry.}
      - {name: entry_spot, data_type: double, description: The stock's price at entry.}
      - name: settlement_close
        data_type: double
        description: >
          The unadjusted close at expiration, or the settlement price of an AM contract.
      - {name: position_id, data_type: integer, description: '{{ doc("position_id") }}'}
      - {name: signal_bar, data_type: integer, description: The signal's number in `sessions`.}
      - {name: entry_bar, data_type: integer, description: The entry's number in `sessions`.}
      - {name: expiry_bar, data_type: integer, description: The expiration's number in `sessions`.}
      - {name: last_quoted_bar, data_type: integer, description: The last session on which any label needs a quote.}
      - {name: call_strike_id, data_type: ubigint, description: The first call's `strike_id`.}
      - {name: put_strike_id, data_type: ubigint, description: The first put's `strike_id`.}

  - name: trade_ledger
    description: >
      Follows each trade from entry to the last session on which a label needs a quote. One row per
      trade and day; a day without a quote is a row of NULLs.
    config: {tags: [published]}
    columns:
      - {name: trade_id, data_type: integer, description: '{{ doc("trade_id") }}'}
      - {name: timestamp, data_type: date, description: '{{ doc("signal_date") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: instrument_id, data_type: varchar, description: '{{ doc("instrument_id") }}'}
      - {name: day, data_type: integer, description: "Sessions since entry: day 0 is the entry."}
      - {name: session, data_type: date, description: That day's date.}
      - {name: expiration, data_type: date, description: '{{ doc("expiration") }}'}
      - name: is_eve_of_expiry
        data_type: boolean
        description: "From this session, a hedge to expiry runs to the settlement close."
      - {name: call_bid, data_type: double, description: '{{ doc("call_bid") }}'}
      - {name: call_ask, data_type: double, description: '{{ doc("call_ask") }}'}
      - {name: put_bid, data_type: double, description: '{{ doc("put_bid") }}'}
      - {name: put_ask, data_type: double, description: '{{ doc("put_ask") }}'}
      - {name: mid, data_type: double, description: '{{ doc("position_mid") }}'}
      - {name: delta, data_type: double, description: '{{ doc("position_delta") }}'}
      - {name: is_delta_derived, data_type: boolean, description: '{{ doc("is_delta_derived") }}'}
      - {name: spot, data_type: double, description: '{{ doc("spot") }}'}
      - {name: mid_as_given, data_type: double, description: '{{ doc("mid_as_given") }}'}
      - {name: spot_as_given, data_type: double, description: '{{ doc("spot_as_given") }}'}
      - {name: hedge_pnl, data_type: double, description: '{{ doc("hedge_pnl") }}'}
      - name: dividend_pnl
        data_type: double
        description: >
          The previous session's delta times the dividend that goes ex: what a short's hedge earns,
          per share.

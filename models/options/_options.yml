anchors:
  - &published {tags: [published]}
  - &large {tags: [published, large]}
  - &label {name: label, description: The label's name.}
  - &trade_id {name: trade_id, description: "The trade's number within this build."}
  - &timestamp {name: timestamp, description: "The signal session, t."}
  - &symbol {name: symbol, description: The underlying.}
  - &instrument_id {name: instrument_id, description: The structure and the rule that selected it.}
  - &expiration {name: expiration, description: The last session on or before the stated expiration.}
  - &position_id {name: position_id, description: "The contracts held, which several trades may share."}
  - &bar {name: bar, description: The session's number in `sessions`.}
  - &call_bid {name: call_bid, description: The first call leg's bid.}
  - &call_ask {name: call_ask, description: The first call leg's ask.}
  - &put_bid {name: put_bid, description: The first put leg's bid.}
  - &put_ask {name: put_ask, description: The first put leg's ask.}
  - &mid {name: mid, description: The sum of each leg's quantity times its mid. NULL unless every leg is quoted.}
  - &delta {name: delta, description: "The sum of each leg's quantity times its delta: the shares that hedge a short."}
  - &is_delta_derived {name: is_delta_derived, description: "A leg's delta came from the mids, not the vendor."}
  - &spot {name: spot, description: "S: the chain's underlying price, or the close if it has no such column."}
  - &hedge_pnl {name: hedge_pnl, description: "The previous session's delta times the change in S: a short's hedge P&L, per share."}
  - &mid_as_given {name: mid_as_given, description: The mid before any quote was narrowed or unquoted.}
  - &spot_as_given {name: spot_as_given, description: S before any repair.}
  - &strike_id {name: strike_id, description: "A hash of the symbol, root, expiration and strike."}
  - &leg {name: leg, description: "The leg's number in its definition, from 1."}

models:
  - name: calendar_days
    description: >
      One row per calendar day, with the last session on or before it, whether that is a monthly
      expiration, and the next month's end.

  - name: sessions
    description: One row a session of the exchange. Every window is counted on these.
    config: *published
    columns:
      - {name: bar, description: The session's number.}
      - {name: timestamp, description: The session's date.}

  - name: signal_days
    description: >
      One row per `form` and session, with whether trades are formed on it, and how many such
      sessions there have been.

  - name: listings
    description: >
      One row per symbol, day, root and expiration within the legs' range of days. It says what
      was listed without reading a price.

  - name: input_days
    description: One row an input and date, with its row count. `bar` is NULL on a closed day.

  - name: data_ends
    description: One row, with the last session that has quotes and the last that has closes.

  - name: expirations_in_reach
    description: >
      One row per listing that some leg's range of days could take. An expiration that is listed
      both AM- and PM-settled keeps its PM contracts.

  - name: expiration_choices
    description: >
      One row per structure, symbol, signal session and expiration that it may choose. Where legs
      have several tenors, the rows of one `choice_id` give an expiration to each.

  - name: candidate_quotes
    description: >
      One row per liquid quote that some leg could take. This is the first scan of the chain's
      prices.

  - name: candidate_deltas
    description: >
      One row per candidate whose delta is blank or 0, with the delta to use: the vendor's true 0,
      or one derived from the mids.

  - name: candidates
    description: >
      One row per choice of expiration, leg and eligible contract, with its distance from the leg's
      target.

  - name: leg_choices
    description: >
      One row per choice of expiration and leg, with the contract nearest its target, or at the
      strike that it follows.

  - name: chosen_legs
    description: >
      One row per choice of expiration and leg that found a contract, with its definition.

  - name: selections
    description: >
      One row per trade: a structure, symbol and signal session, with the best choice of expiration
      in which every leg found a contract of its own.

  - name: trade_legs
    description: One row per trade and leg, with its contract.
    config: *large
    columns:
      - *trade_id
      - *leg
      - {name: right, description: "call or put."}
      - {name: quantity, description: "Contracts in one unit of the trade; negative is sold. A label with side short holds the opposite."}
      - *expiration
      - {name: strike, description: "The strike."}
      - *strike_id

  - name: untraded_sessions
    description: >
      One row per structure, symbol and reason for which signal sessions with quotes got no trade.
    config: *published
    columns:
      - {name: structure, description: "As in `trades`."}
      - *symbol
      - {name: reason, description: "no_expiration_in_range, no_eligible_contract or no_greeks."}
      - {name: n_sessions, description: "Signal sessions, holdout included."}

  - name: positions
    description: >
      One row per distinct set of contracts held, with the sessions on which its trades need quotes.
      Trades formed on different days often share one.

  - name: held_strikes
    description: >
      One row per strike that any position holds, with the sessions on which it needs quotes.

  - name: held_quotes
    description: >
      One row per contract and day at a held strike, as the vendor wrote it. This is the second scan
      of the chain's prices.

  - name: held_checksums
    description: One row per held strike, with sums over its quotes from which their digest is taken.

  - name: clean_quotes
    description: One row per row of `held_quotes`, with sentinels as NULL, a put's delta negative, and S.

  - name: contract_marks
    description: One row per held contract and day on which the chain lists it, with its mid and delta.
    config: *large
    columns:
      - *strike_id
      - {name: timestamp, description: The day.}
      - {name: is_call, description: It is the call at that strike.}
      - &bid {name: bid, description: The contract's bid.}
      - &ask {name: ask, description: The contract's ask.}
      - &own_mid {name: mid, description: Its mid. NULL if it is unquoted.}
      - &own_delta {name: delta, description: "Its delta, given or derived."}
      - *is_delta_derived

  - name: leg_marks
    description: One row per trade, leg and day on which its contract was read, for any trade.
    config: *published
    columns: [*trade_id, *leg, {name: session, description: The day.}, *bid, *ask, *own_mid, *own_delta, *is_delta_derived,
      {name: bid_as_given, description: The bid before any repair.},
      {name: ask_as_given, description: The ask before any repair.}]

  - name: ledger
    description: >
      One row per position and session on which the chain lists it, with its legs added up. Every
      label is read from this.
    config: *large
    columns:
      - *position_id
      - *bar
      - *mid
      - {name: half_spread, description: "Half the legs' quoted spreads, each times its absolute quantity."}
      - *delta
      - *is_delta_derived
      - *spot
      - *mid_as_given
      - *spot_as_given

  - name: position_marks
    description: One row per row of `ledger`, with the day's hedge and the first call and put.
    config: *published
    columns:
      - *position_id
      - *bar
      - *call_bid
      - *call_ask
      - *put_bid
      - *put_ask
      - *mid
      - *delta
      - *is_delta_derived
      - *spot
      - *mid_as_given
      - *spot_as_given
      - {name: delta_carried, description: The previous session's delta.}
      - *hedge_pnl

  - name: signal_volatilities
    description: >
      One row per trade, with the mean implied volatility of its legs at the signal, given or
      derived.

  - name: trades
    description: One row a trade, with its contract, entry and settlement. Prices are per share.
    config: *large
    columns:
      - *trade_id
      - *timestamp
      - *symbol
      - *instrument_id
      - {name: structure, description: "How it was selected: the named structure, or else the first label that selects this way. It joins to `label_audit`."}
      - {name: root, description: "The option root: the symbol where it is blank, and NULL if the chain has no such column."}
      - *expiration
      - {name: strike, description: "The first call's strike, or else the first put's."}
      - {name: call_strike, description: The first call's strike. `trade_legs` has every leg.}
      - {name: put_strike, description: The first put's strike.}
      - {name: is_am_settled, description: "The contract settles at the open, so it takes the bars' settlement_price."}
      - {name: dte_calendar, description: Calendar days from the signal to expiration.}
      - {name: iv_atm, description: The mean of the legs' implied volatilities at the signal.}
      - {name: vrp, description: "The baseline signal: iv_atm less realised volatility."}
      - {name: signal_spread, description: (ask - bid) / mid of the legs together at the signal.}
      - {name: entry_date, description: The session of entry.}
      - {name: entry_mid, description: "The ledger's mid at entry: the premium, negative for a credit."}
      - {name: entry_half_spread, description: Half the legs' quoted spreads at entry.}
      - {name: entry_delta, description: The sum of the legs' deltas at entry.}
      - {name: entry_spot, description: S at entry.}
      - {name: settlement_close, description: "The unadjusted close at expiration, or the settlement price of an AM contract."}
      - *position_id
      - {name: signal_bar, description: The signal's number in `sessions`.}
      - {name: entry_bar, description: The entry's number in `sessions`.}
      - {name: expiry_bar, description: The expiration's number in `sessions`.}
      - {name: last_quoted_bar, description: The last session on which any label needs a quote.}
      - {name: call_strike_id, description: The first call's `strike_id`.}
      - {name: put_strike_id, description: The first put's `strike_id`.}

  - name: trade_ledger
    description: >
      One row a trade and day, from entry to the last session on which a label needs a quote.
      A day without a quote is a row of NULLs.
    config: *published
    columns:
      - *trade_id
      - *timestamp
      - *symbol
      - *instrument_id
      - {name: day, description: "Sessions since entry: day 0 is the entry."}
      - {name: session, description: That day's date.}
      - *expiration
      - {name: is_eve_of_expiry, description: "From this session, a hedge to expiry runs to the settlement close."}
      - *call_bid
      - *call_ask
      - *put_bid
      - *put_ask
      - *mid
      - *delta
      - *is_delta_derived
      - *spot
      - *mid_as_given
      - *spot_as_given
      - *hedge_pnl
      - {name: dividend_pnl, description: "The previous session's delta times the dividend that goes ex: what a short's hedge earns."}

  - name: chain_days
    description: >
      One row per symbol and day in the chain, with its count of quotes and its range of S.

  - name: given_prices
    description: >
      One row per symbol and session with a price, before any repair: the bar's close, or else the
      chain's median S.

  - name: futures_symbols
    description: >
      One row per symbol whose options follow a future, such as VIX.

  - name: held_days
    description: >
      One row per symbol and session with a held quote: the price that those quotes imply, and the
      strikes that look wrong.

  - name: vanished_contracts
    description: >
      One row per held strike and session on which the chain stops listing it.

  - name: doubts
    description: >
      One row for each thing that the held quotes or the closes make doubtful on a symbol's session:
      a quote, the stock price, a jump, a vanished contract or a repeated day.

  - name: evidence
    description: >
      One row per strike of the chain on the days around each doubt, with its call and its put.

  - name: parity_prices
    description: >
      One row per expiration and day in the evidence, with the stock price that its five strikes
      nearest the money imply.

  - name: frozen_sessions
    description: >
      One row per symbol and session whose S and quotes, ten or more, all repeat the previous
      session's.

  - name: price_checks
    description: >
      One row per symbol and session whose S was doubted, with the implied price and whether it
      replaces S.

  - name: quote_checks
    description: >
      One row per doubted quote, with the bounds that the other strikes set and the verdict.

  - name: listing_checks
    description: >
      One row per strike listed before a jump or a vanished contract, with whether it is still
      listed.

  - name: relistings
    description: >
      One row per symbol and session on which its strikes were replaced, as after a special
      dividend.

  - name: basis_checks
    description: >
      One row per stretch of sessions over which a symbol's closes, S and quotes are not at one
      level.

  - name: odd_strikes
    description: >
      One row per held strike and day that cannot be marked from its own quote alone.

  - name: paired_marks
    description: >
      One row per held contract of `odd_strikes`, marked after the verdicts and with the help of the
      opposite right: a filler delta is dropped, and a missing one derived.

  - name: closes
    description: >
      One row per symbol and session with a price, after the verdicts, set against the one before
      it.

  - name: traded_symbols
    description: >
      One row per symbol with trades, with whether it has closes and whether its strikes are in
      their unit.

  - name: data_faults
    description: One row for each verdict on a number that the rest of the chain contradicts.
    config: *published
    columns:
      - *symbol
      - {name: timestamp, description: "The session, or the first of a stretch."}
      - name: kind
        description: >
          impossible_quote, wide_quote, absurd_ask, odd_stock_price, frozen_session,
          unconfirmed_jump or relisting; or, for a stretch, closes_off_chain, closes_off_quotes,
          chain_off_quotes, closes_early, closes_late or far_from_quotes.
      - {name: action, description: "unquoted, narrowed, replaced, absent, restated or voided."}
      - {name: expiration, description: The quote's expiration.}
      - {name: strike, description: The quote's strike.}
      - {name: right, description: call or put.}
      - *strike_id
      - {name: bid_as_given, description: The vendor's bid.}
      - {name: ask_as_given, description: The vendor's ask.}
      - {name: bid_as_used, description: The bid of a narrowed quote.}
      - {name: ask_as_used, description: The ask of a narrowed quote.}
      - {name: low, description: The least that the other strikes allow.}
      - {name: high, description: The most that they allow.}
      - {name: price_as_given, description: The stock's price in the input.}
      - {name: implied_price, description: The stock's price that the quotes imply.}
      - {name: share_still_listed, description: Of the previous session's strikes within today's range.}
      - {name: last_session, description: The last session of a stretch.}
      - {name: ratio, description: "Over a stretch, the median of the stock's price over the implied price."}

  - name: price_events
    description: One row a symbol and session with a new security, a recorded action or a jump.

  - name: jump_checks
    description: One row for each jump that no record explains, with the chain's evidence on it.
    config: *published
    columns:
      - *symbol
      - {name: timestamp, description: The session of the jump.}
      - {name: previous_close, description: The close before it.}
      - {name: close, description: The close on it.}
      - {name: share_still_listed, description: Of the previous bar's strikes within today's range for their expiration.}
      - {name: share_in_range, description: The share of its strikes that lie within that range.}
      - {name: parity_price, description: The median strike + call mid - put mid between the two closes.}
      - {name: is_market_move, description: "The chain confirms the jump, so under `corrected` it voids nothing."}

  - name: restatements
    description: One row a symbol and session that either method takes for a change of price basis.

  - name: regimes
    description: One row per symbol and session with a price or a restatement.
    config: *large
    columns:
      - *symbol
      - {name: timestamp, description: The session.}
      - {name: regime_id, description: "The symbol's restatements so far, this session's included."}
      - {name: reason, description: "On a restatement: new_security, recorded_action, unconfirmed_jump or relisting; under `book`, outside_band."}
      - {name: close, description: The unadjusted close.}

  - name: regime_spans
    description: >
      One row per symbol and regime after its first, with the sessions that it covers. A label is
      void if its signal and its exit lie in different regimes.

  - name: realised_volatility
    description: One row a symbol and session that ends an unbroken window of adjusted returns.

  - name: dividends
    description: >
      One row per symbol and session on which a cash dividend goes ex. Empty under `method: book`.
    config: *published
    columns:
      - *symbol
      - {name: timestamp, description: "The ex-dividend session."}
      - {name: cash, description: "Per share: as given, or the previous close x (1 - factor)."}

  - name: dividends_to_date
    description: >
      One row per symbol and session since its first dividend, with the total paid so far.

  - name: settlements
    description: >
      One row per position, with the stock's price at its first expiration and what the legs are
      then worth: intrinsic value, and the mids of any later legs.

  - name: schedules
    description: One row per label and trade, with the session on which it is due to end.

  - name: exits
    description: >
      One row per label and trade, with the session on which it ends, why, and its mark there. It is
      the one place where an exit is worked out.

  - name: hedge_steps
    description: >
      One row per position and session on which a daily hedge can be set, with the next such
      session.

  - name: hedges
    description: >
      One row per hedged or financed label and trade whose hedge is unbroken, with its stock P&L,
      dividends, interest and turnover.

  - name: option_labels
    description: >
      One row per label and trade, with the sum of its parts over its scale, or else the first cause
      that applies.

  - name: label_ledger
    description: One row for each labelled row. Its parts, but for dividend_return, sum to its value; costs are negative.
    config: *large
    columns:
      - *label
      - *trade_id
      - {name: option_return, description: "The side's P&L on the options at mids, over the scale."}
      - {name: hedge_return, description: "The hedge's P&L, dividends included, over the scale."}
      - {name: dividend_return, description: The part of hedge_return that is dividends.}
      - {name: interest_return, description: Interest over the scale. 0 without financing.}
      - {name: spread_cost, description: The half-spreads paid over the scale.}
      - {name: commission_cost, description: Commissions over the scale.}
      - {name: hedge_cost, description: The cost of trading the stock over the scale.}
      - {name: value, description: The label.}

  - name: sampled_marks
    description: >
      One row per session of about 3,000 trades of each label, marked again from the held quotes for
      the identities.

  - name: missing_label_audit
    description: >
      One row per label and cause, over the development period: how the unlabelled trades differ
      from the labelled in a proxy that both have, and what that implies for the mean.
    config: *published
    columns:
      - *label
      - {name: missing_cause, description: "The cause. NULL for the labelled trades."}
      - {name: n_rows, description: "Trades."}
      - {name: n_bounded, description: "Those with a premium, and a close at label_end on the strike's basis."}
      - {name: n_assessed, description: "The unlabelled trades that have the proxy."}
      - {name: mean_absolute_move, description: "The stock's mean absolute return from entry to label_end."}
      - {name: mean_intrinsic_return, description: "The mean label if closed at intrinsic value, unhedged and free of costs."}
      - {name: proxy, description: "unhedged (the return at mids) for a broken hedge, and otherwise intrinsic. NULL if there is none."}
      - {name: proxy_difference, description: "The proxy's mean over these trades, less its mean over the labelled."}
      - {name: labelled_mean, description: "The label's mean."}
      - {name: shift, description: "The sum, over the label's causes, of proxy_difference times their share of trades. NULL if none could be assessed."}
      - {name: restored_mean, description: "labelled_mean plus shift."}
      - {name: shift_in_premiums, description: "shift as a share of the premium."}

  - name: break_even_spreads
    description: One row a label and quintile of signal-date spread, over development rows.
    config: *published
    columns:
      - *label
      - {name: spread_quintile, description: "1 is the tightest fifth of the label's rows. NULL for all of them."}
      - {name: n_rows, description: Labelled rows.}
      - {name: mean_signal_spread, description: Their mean (ask - bid) / mid at the signal.}
      - {name: mean_at_mids, description: The mean label with no spread paid. Other costs stay in.}
      - {name: mean_full_cost, description: What `spread_paid` of 1 takes off that mean.}
      - {name: break_even_spread_paid, description: The `spread_paid` at which the mean is zero. Negative if it loses at mids.}

  - name: option_warnings
    description: One row for each warning that only the option study can raise.

  - name: straddle_days
    description: "One row per default straddle and each of its first eleven days, for `layout: ml4t`."

  - name: hedge_path
    description: One row per straddle and day, under the column names of the book's hedge_path.parquet.

  - name: contract_returns
    description: One row per straddle, under the column names of the book's contract_returns.parquet.

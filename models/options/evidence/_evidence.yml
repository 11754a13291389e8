models:
  - name: held_days
    description: >
      Tests the held quotes cheaply, for the stock price that they imply and for strikes that look
      wrong. One row per symbol and session.
    config: {tags: [main_path]}

  - name: vanished_contracts
    description: >
      Finds where the chain stops listing a held strike. One row per strike and such session.

  - name: doubts
    description: >
      Lists what looks wrong, be it a quote, the stock price, a jump, a vanished contract or a
      repeated day. One row per symbol, session and doubt.
    config: {tags: [main_path]}

  - name: evidence
    description: >
      Reads the whole chain on the days around each doubt. One row per strike and day, with its call
      and its put.
    config: {tags: [main_path]}

  - name: parity_prices
    description: >
      Finds the stock price that the five strikes nearest the money imply. One row per expiration
      and day in the evidence.

  - name: frozen_sessions
    description: >
      Finds sessions whose quotes, ten or more, all repeat the previous session's, as does S if the
      chain has it. One row per symbol and such session.

  - name: price_checks
    description: >
      Decides whether the implied price replaces a doubted stock price. One row per symbol and
      doubted session.

  - name: quote_checks
    description: >
      Bounds each doubted quote by the other strikes, and gives the verdict. One row per doubted
      quote.
    config: {tags: [main_path]}

  - name: listing_checks
    description: >
      Says whether each strike is still listed after a jump or a vanished contract. One row per
      strike listed before it.

  - name: jump_checks
    description: >
      Tells a market move from a split, by the chain's listing and parity. One row per jump that no
      record explains.
    config: {tags: [published]}
    columns:
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: timestamp, data_type: date, description: The session of the jump.}
      - {name: previous_close, data_type: double, description: The close before it.}
      - {name: close, data_type: double, description: The close on it.}
      - name: share_still_listed
        data_type: double
        description: Of the previous bar's strikes within today's range for their expiration.
      - {name: share_in_range, data_type: double, description: The share of its strikes that lie within that range.}
      - name: parity_price
        data_type: double
        description: The median strike + call mid - put mid between the two closes.
      - name: is_market_move
        data_type: boolean
        description: "The chain confirms the jump, so under `corrected` it voids nothing."

  - name: jumps
    description: >
      Gathers the moves that no record explains, in the close or else in the parity price. One row
      per symbol and session.

  - name: unpriced_jumps
    description: >
      Finds the jumps in the parity price where neither the bars nor the chain price the stock. One
      row per symbol and such session.

  - name: relistings
    description: >
      Finds where a symbol's strikes were replaced, as after a special dividend or a spin-off. One row
      per symbol and such session.

  - name: basis_checks
    description: >
      Finds where closes, the chain's stock price and the quotes are not at one level. One row per
      symbol and stretch of sessions.

  - name: data_faults
    description: >
      Gathers the verdicts on numbers that the rest of the chain contradicts. One row per verdict.
    config: {tags: [main_path, published]}
    columns:
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: timestamp, data_type: date, description: "The session, or the first of a stretch."}
      - name: kind
        data_type: varchar
        description: >
          impossible_quote, wide_quote, absurd_ask, odd_stock_price, frozen_session,
          unconfirmed_jump or relisting; or, for a stretch, closes_off_chain, closes_off_quotes,
          chain_off_quotes, closes_early, closes_late or far_from_quotes.
      - {name: action, data_type: varchar, description: "unquoted, narrowed, replaced, absent, restated or voided."}
      - {name: expiration, data_type: date, description: The quote's expiration.}
      - {name: strike, data_type: double, description: The quote's strike.}
      - {name: right, data_type: varchar, description: call or put.}
      - {name: strike_id, data_type: ubigint, description: '{{ doc("strike_id") }}'}
      - {name: bid_as_given, data_type: double, description: The vendor's bid.}
      - {name: ask_as_given, data_type: double, description: The vendor's ask.}
      - {name: bid_as_used, data_type: double, description: The bid of a narrowed quote.}
      - {name: ask_as_used, data_type: double, description: The ask of a narrowed quote.}
      - {name: low, data_type: double, description: The lowest price per share that the other strikes allow.}
      - {name: high, data_type: double, description: The highest price per share that they allow.}
      - {name: price_as_given, data_type: double, description: The stock's price in the input.}
      - {name: implied_price, data_type: double, description: The stock's price that the quotes imply.}
      - name: share_still_listed
        data_type: double
        description: Of the previous session's strikes within today's range.
      - {name: last_session, data_type: date, description: The last session of a stretch.}
      - name: ratio
        data_type: double
        description: "Over a stretch, the median of the stock's price over the implied price."

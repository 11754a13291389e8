models:
  - name: expirations_in_reach
    description: >
      Says which listed expirations settle at the open, and prefers the PM contracts where both
      kinds are listed. One row per listing.

  - name: expiration_choices
    description: >
      Lists the expirations that a structure may choose. One row per structure, symbol, signal
      session, expiration and root; the rows of one `choice_id` give an expiration to each tenor.

  - name: candidate_quotes
    description: >
      Scans the chain for the liquid quotes that some leg could take. One row per such quote.
    config: {tags: [main_path]}

  - name: candidate_deltas
    description: >
      Tells a true delta of 0 from a filler, and derives a missing one from the mids. One row per
      candidate whose delta is blank or 0.

  - name: candidates
    description: >
      Screens the contracts, and measures each one's distance from its leg's target. One row per
      choice of expiration, leg and eligible contract.
    config: {tags: [main_path]}

  - name: leg_choices
    description: >
      Picks the contract nearest each leg's target, or at the strike that it follows. One row per
      choice of expiration and leg.
    config: {tags: [main_path]}

  - name: chosen_legs
    description: >
      Joins each chosen contract to its leg's definition. One row per choice of expiration and leg.
    config: {tags: [main_path]}

  - name: selections
    description: >
      Picks the best expiration in which every leg found a contract of its own. One row per trade,
      which is a structure, symbol and signal session.
    config: {tags: [main_path]}

  - name: trade_legs
    description: Gives each trade its contracts and quantities. One row per trade and leg.
    config: {tags: [main_path, published, large]}
    columns:
      - {name: trade_id, data_type: integer, description: '{{ doc("trade_id") }}'}
      - {name: leg, data_type: utinyint, description: '{{ doc("leg") }}'}
      - {name: right, data_type: varchar, description: call or put.}
      - name: quantity
        data_type: double
        description: >
          Contracts in one unit of the trade; negative is sold. A label with side short holds the
          opposite.
      - {name: expiration, data_type: date, description: '{{ doc("expiration") }}'}
      - {name: strike, data_type: double, description: "The strike, per share."}
      - {name: strike_id, data_type: ubigint, description: '{{ doc("strike_id") }}'}

  - name: untraded_sessions
    description: >
      Says why signal sessions with quotes got no trade. One row per structure, symbol and reason.
    config: {tags: [published]}
    columns:
      - {name: structure, data_type: varchar, description: '{{ doc("structure") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: reason, data_type: varchar, description: "no_expiration_in_range, no_eligible_contract or no_greeks."}
      - {name: n_sessions, data_type: bigint, description: "Signal sessions, holdout included."}

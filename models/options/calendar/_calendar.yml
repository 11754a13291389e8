models:
  - name: calendar_days
    description: >
      Maps any date to the last session on or before it, and marks monthly expirations and month
      ends. One row per calendar day.

  - name: sessions
    description: >
      Numbers the exchange's trading days. Every window is counted on these numbers, called bars.
      One row per session.
    config: {tags: [published]}
    columns:
      - {name: bar, data_type: integer, description: The session's number.}
      - {name: timestamp, data_type: date, description: The session's date.}

  - name: signal_days
    description: >
      Marks the sessions on which trades are formed, and numbers them as periods. One row per `form`
      and session.

  - name: listings
    description: >
      Scans the chain for the expirations that some leg could take, without reading a price. One row
      per symbol, day, root and expiration.

  - name: chain_days
    description: >
      Scans the chain for its count of quotes and its range of stock prices. One row per symbol and
      day.

  - name: input_days
    description: >
      Counts the rows of the chain and the bars. One row per input and date; `bar` is NULL on a
      closed day.

  - name: data_ends
    description: "Finds the last session that has quotes, and the last that has closes. One row."

  - name: given_prices
    description: >
      Takes the stock's price before any repair, from the bar's close or else the chain's median.
      One row per symbol and session.

  - name: futures_symbols
    description: >
      Finds the symbols whose options follow a future, such as VIX. One row per such symbol.

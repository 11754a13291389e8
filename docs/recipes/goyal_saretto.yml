labels:
  - name: monthly_straddle
    legs: [{right: call, quantity: 1, moneyness: 1}, {right: put, quantity: 1, strike_of: 1}]
    dte: 28
    expirations: monthly
    form: after_expiry
    max_spread: 2
    exit: expiry

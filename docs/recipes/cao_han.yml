rates: 0.02
labels:
  - name: hedged_call
    legs: [{right: call, quantity: 1, moneyness: 1}]
    moneyness_tolerance: 0.2
    dte: 50
    expirations: monthly
    form: month_end
    entry_lag: 0
    max_spread: 2
    exit: expiry
    hedge: true
    financing: true
    scale: capital

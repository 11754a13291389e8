labels:
  - name: zero_delta_straddle
    side: long
    balance: true
    dte: 50
    expirations: monthly
    form: month_end
    entry_lag: 0
    exit: month_end

labels:
  - name: managed_condor
    structure: iron_condor
    dte: 45
    max_spread: 1
    exit: 21dte
    take_profit: 0.5
    spread_paid: 0.25
    commission: 0.65
    scale: max_loss

"""The option labels in plain Python, one trade at a time, sharing no code with the project.

It expects complete greeks and sound quotes, and takes restatements from recorded actions alone.
"""

import datetime
import itertools
from collections import defaultdict
from types import SimpleNamespace

from scenes import sessions

DEFAULTS = {
    **dict.fromkeys(["legs", "dte", "min_dte", "max_dte", "take_profit", "stop_loss"]),
    **dict.fromkeys(["balance", "hedge", "financing", "min_volume", "min_open_interest"], 0),
    **dict.fromkeys(["max_hedge_gap", "spread_paid", "commission", "hedge_cost_bps"], 0),
    "structure": "straddle", "side": "short", "scale": "premium", "entry_lag": 1, "form": "daily",
    "expirations": "any", "min_bid": 0.01, "max_spread": 0.3, "delta_tolerance": 0.15,
    "moneyness_tolerance": 0.025,
}  # fmt: skip
# (right, quantity as bought, delta). No delta stands for the first leg's strike.
NAMED = {
    "straddle": [("call", 1, 0.5), ("put", 1, 0.5)],
    "call": [("call", 1, 0.5)],
    "put": [("put", 1, 0.5)],
    "strangle": [("call", 1, 0.25), ("put", 1, 0.25)],
    "put_spread": [("put", 1, 0.3), ("put", -1, 0.15)],
    "iron_condor": [("put", -1, 0.15), ("put", 1, 0.3), ("call", 1, 0.3), ("call", -1, 0.15)],
    "iron_butterfly": [("call", 1, 0.5), ("put", 1, None), ("put", -1, 0.15), ("call", -1, 0.15)],
    "butterfly": [("call", 1, 0.7), ("call", -2, 0.5), ("call", 1, 0.3)],
    "risk_reversal": [("call", 1, 0.25), ("put", -1, 0.25)],
}


class Reference:
    def __init__(self, chain, bars, rates):
        self.listed = defaultdict(lambda: defaultdict(dict))
        for it in chain.itertuples():
            right = "call" if it.call_put == "C" else "put"
            self.listed[it.symbol, it.date][it.expiration][right, it.strike] = it
        self.closes, self.actions, self.dividends, before = {}, set(), {}, {}
        for it in bars.sort_values("timestamp").itertuples():
            self.closes[key := (it.symbol, it.timestamp)] = it.close
            if it.adjustment_reason == "CashDiv" and it.symbol in before:
                self.dividends[key] = before[it.symbol] * (1 - it.adjustment_factor)
            elif it.adjustment_reason in ("Subdiv", "Cons", "DeMerger"):
                self.actions.add(key)
            before[it.symbol] = it.close
        self.rates = sorted(zip(rates["timestamp"], rates["rate"], strict=True))
        self.days = sessions("2020-01-02", "2022-12-30")
        self.last_quote, self.last_close = max(chain["date"]), max(bars["timestamp"])
        fridays = (datetime.date(2020, 1, 3) + datetime.timedelta(weeks=n) for n in range(150))
        third = (it for it in fridays if 15 <= it.day <= 21)
        self.monthlies = {max(day for day in self.days if day <= it) for it in third}

    def labels(self, definition):
        """{(symbol, signal date): (value or cause, the day that it ends, why it ends)}"""
        label = SimpleNamespace(**DEFAULTS | definition)
        sign = 1 if label.side == "long" else -1
        legs = label.legs or [
            {"right": right, "quantity": sign * quantity}
            | ({"delta": delta} if delta else {"strike_of": 1})
            for right, quantity, delta in NAMED[label.structure]
        ]
        keys = (key for key in list(self.listed) if self.is_formed(label.form, key[1]))
        held = {key: self.select(*key, label, legs) for key in keys}
        return {key: self.outcome(*key, label, legs) for key, legs in held.items() if legs}

    def after(self, day, n=1):
        return self.days[self.days.index(day) + n]

    def is_formed(self, form, day):
        return {
            "daily": True,
            "weekly": self.after(day).isocalendar()[1] != day.isocalendar()[1],
            "month_end": self.after(day).month != day.month,
            "after_expiry": self.after(day, -1) in self.monthlies,
        }[form]

    def select(self, symbol, day, label, legs):
        """[(quantity, quote at the signal)], or None."""
        tenors = [None, *sorted({leg["dte"] for leg in legs if "dte" in leg})]
        low, high = (max(label.dte - 10, 1), label.dte + 10) if label.dte else (25, 35)
        ranges = [(label.min_dte or low, label.max_dte or high)]
        ranges += [(dte - 10, dte + 10) for dte in tenors[1:]]
        listed = self.listed[symbol, day]
        allowed = [it for it in listed if it > self.after(day, label.entry_lag)]
        allowed = [it for it in allowed if label.expirations == "any" or it in self.monthlies]
        within = ([it for it in allowed if a <= (it - day).days <= b] for a, b in ranges)
        choices = []
        for expirations in itertools.product(*within):
            places = [tenors.index(leg.get("dte")) for leg in legs]
            found = find_legs(label, legs, [listed[expirations[it]] for it in places])
            if found and list(expirations) == sorted(set(expirations)):
                rank = []
                for place, (expiration, dte) in enumerate(zip(expirations, tenors, strict=True)):
                    target = dte or label.dte
                    own = (it for (it, _), at in zip(found, places, strict=True) if at == place)
                    miss = abs((expiration - day).days - target) if target else 0
                    rank += [miss, round(sum(own), 9), expiration]
                choices.append((rank, [quote for _, quote in found]))
        if not choices:
            return None
        quotes, quantities = min(choices)[1], [leg["quantity"] for leg in legs]
        if label.balance:
            first, second = (abs(it.delta) for it in quotes)
            quantities = [sum(quantities) * it / (first + second) for it in (second, first)]
        return list(zip(quantities, quotes, strict=True))

    def mark(self, legs, day, settled_at=None):
        """The legs' worth, half-spread, contracts traded, delta and S, if all have a price."""
        mark = SimpleNamespace(day=day, worth=0, spread=0, contracts=0, delta=0, spot=settled_at)
        for quantity, leg in legs:
            if settled_at and leg.expiration == day:
                mark.worth += quantity * payoff(leg, settled_at)
                continue
            right = "call" if leg.call_put == "C" else "put"
            quote = self.listed[leg.symbol, day].get(leg.expiration, {}).get((right, leg.strike))
            if not quote or not is_quoted(quote):
                return None
            mark.worth += quantity * (quote.bid + quote.ask) / 2
            mark.spread += abs(quantity) * (quote.ask - quote.bid) / 2
            mark.contracts += abs(quantity)
            mark.delta += quantity * quote.delta
            mark.spot = mark.spot or quote.underlying_price
        return mark

    def scheduled(self, rule, entry, expiration):
        if isinstance(rule, int):
            return self.after(entry, rule)
        later = self.days[self.days.index(entry) :]
        if rule == "month_end":
            return next(it for it in later[1:] if self.is_formed(rule, it))
        days_left = 0 if rule == "expiry" else int(rule[:-3])
        return next(it for it in later if (expiration - it).days <= days_left)

    def outcome(self, symbol, signal, label, legs):
        entry, expiration = (
            self.after(signal, label.entry_lag),
            min(it.expiration for _, it in legs),
        )
        end = due = self.scheduled(label.exit, entry, expiration)
        first, reason = self.mark(legs, entry), "scheduled"
        if entry <= self.last_quote and not first:
            return "no_entry_quote", None, None
        if due > self.last_quote:  # the bars end on the same day
            return "window_past_end", None, None
        if not entry < due <= expiration:
            return "exit_after_expiry", None, None

        inner = [self.mark(legs, day) for day in self.days if entry < day < due]
        for mark in (it for it in inner if it and first.worth):
            gain = (mark.worth - first.worth) / abs(first.worth)
            if not -(label.stop_loss or 1e99) + 1e-9 < gain < (label.take_profit or 1e99) - 1e-9:
                end = self.after(mark.day, label.entry_lag)
                reason = "take_profit" if gain > 0 else "stop_loss"
                break
        settles = label.exit == "expiry" and end == expiration
        close = self.closes.get((symbol, end)) if settles else None
        last = self.mark(legs, end, close)
        settings = [first, *(it for it in inner if it and it.day < end and label.hedge is True)]
        gaps = (
            self.days.index(b) - self.days.index(a) - 1
            for a, b in itertools.pairwise([*(it.day for it in settings), end])
        )
        worst = min(
            sum(quantity * payoff(leg, level) for quantity, leg in legs)
            for level in [0, *(leg.strike for _, leg in legs)]
        )
        scale = {
            "premium": abs(first.worth),
            "spot": first.spot,
            "capital": abs(first.worth - first.delta * first.spot),
            "max_loss": first.worth - worst,
        }[label.scale]
        is_managed = label.take_profit or label.stop_loss
        causes = {
            "corporate_action": any(
                it == symbol and signal < day <= end for it, day in self.actions
            ),
            "no_settlement_price": settles and not close,
            "no_exit_quote": not last,
            "incomplete_hedge_path": label.hedge is True and max(gaps) > label.max_hedge_gap,
            "no_scale": min(scale, abs(first.worth) if is_managed else 1) < 0.01 - 1e-9,
        }
        if any(causes.values()):
            return next(cause for cause, applies in causes.items() if applies), None, None
        return self.profit(symbol, label, [*settings, last]) / scale, end, reason

    def profit(self, symbol, label, marks):
        cash, traded, held = marks[-1].worth - marks[0].worth, 0, 0
        for start, stop in itertools.pairwise(marks):
            shares = -start.delta if label.hedge else 0
            paid = sum(
                self.dividends.get((symbol, day), 0)
                for day in self.days
                if start.day < day <= stop.day
            )
            cash += shares * (stop.spot - start.spot + paid)
            if label.financing:
                rate = [it for day, it in self.rates if day <= start.day][-1]
                cash -= (
                    (start.worth + shares * start.spot) * rate * (stop.day - start.day).days / 365
                )
            traded, held = traded + abs(shares - held) * start.spot, shares
        traded += abs(held) * marks[-1].spot
        for mark in (marks[0], marks[-1]):
            cash -= label.spread_paid * mark.spread + label.commission * mark.contracts / 100
        return cash - label.hedge_cost_bps * traded / 10_000


def payoff(leg, price):
    return max(price - leg.strike if leg.call_put == "C" else leg.strike - price, 0)


def is_quoted(leg):
    spot = leg.underlying_price
    is_stub = leg.bid == 0 and (payoff(leg, spot) > 0.01 * spot or leg.ask > max(spot, leg.strike))
    return leg.ask > 0 and 0 <= leg.bid <= leg.ask and not is_stub


def is_eligible(label, quote):
    return (
        label.min_bid <= quote.bid <= quote.ask
        and (quote.ask - quote.bid) / ((quote.ask + quote.bid) / 2) <= label.max_spread
        and quote.iv_convergence == "Converged"
        and quote.volume >= label.min_volume
        and quote.open_interest >= label.min_open_interest
    )


def find_legs(label, legs, listings):
    """[(distance, quote)] for each leg in its listing, or None."""
    options = []
    for leg, listing in zip(legs, listings, strict=True):
        quotes = [it for (right, _), it in listing.items() if right == leg["right"]]
        quotes = [it for it in quotes if is_eligible(label, it)]
        if "strike_of" in leg:
            strike = options[leg["strike_of"] - 1][0][1] + leg.get("offset", 0)
            near = [(0, it) for it in quotes if it.strike == strike]
        elif "delta" in leg:
            near = [(abs(abs(it.delta) - leg["delta"]), it) for it in quotes]
        else:
            near = [(abs(it.strike / it.underlying_price - leg["moneyness"]), it) for it in quotes]
        limit = label.delta_tolerance if "delta" in leg else label.moneyness_tolerance
        options.append(sorted((round(d, 9), it.strike, it) for d, it in near if d <= limit + 1e-9))
        if not options[-1]:
            return None
    if not label.legs and label.structure == "straddle":
        pairs = [
            (abs(call.delta + put.delta), strike, call, put)
            for (_, strike, call), (_, other, put) in itertools.product(*options)
            if strike == other
        ]
        return pairs and [(min(pairs)[0], min(pairs)[2]), (0, min(pairs)[3])]
    found = [(it[0][0], it[0][2]) for it in options]
    return found if len({quote.Index for _, quote in found}) == len(legs) else None

"""A chain, written as each vendor writes its files."""

import pandas as pd

KEYS = ["date", "symbol", "expiration", "strike", "call_put", "bid", "ask"]
GREEKS, SPOT = ["delta", "implied_vol"], ["underlying_price"]


def dates(column, form):
    return pd.to_datetime(column).dt.strftime(form)


def occ(chain, width=0):
    strikes = (chain["strike"] * 1000).astype(int).astype(str).str.zfill(8)
    expirations = dates(chain["expiration"], "%y%m%d")
    return chain["symbol"].str.ljust(width) + expirations + chain["call_put"] + strikes


def rights(chain, call, put):
    return chain["call_put"].map({"C": call, "P": put})


def wide(chain):
    calls, puts = (chain[chain["call_put"] == it].drop(columns="call_put") for it in "CP")
    return calls.merge(puts, on=[*KEYS[:4], *SPOT], suffixes=("_c", "_p"))


def optionmetrics(chain):
    return {
        "ticker": chain["symbol"], "date": dates(chain["date"], "%Y%m%d"), "symbol": occ(chain, 6),
        "exdate": chain["expiration"], "cp_flag": chain["call_put"],
        "strike_price": chain["strike"] * 1000, "best_bid": chain["bid"],
        "best_offer": chain["ask"], "impl_volatility": chain["implied_vol"].fillna(-99.99),
        "delta": chain["delta"].fillna(-99.99),
        "ss_flag": 0, "contract_size": 100, "am_settlement": 0,
    }  # fmt: skip


def optionsdx(chain):
    rows = wide(chain)
    legs = {
        f" [{side}_{theirs}]".upper(): rows[f"{ours}_{side}"]
        for side in "cp"
        for ours, theirs in zip(["bid", "ask", *GREEKS], ["bid", "ask", "delta", "iv"], strict=True)
    }
    return {
        "[QUOTE_READTIME]": dates(rows["date"], " %Y-%m-%d 16:00"), " [QUOTE_DATE]": rows["date"],
        " [UNDERLYING_LAST]": rows["underlying_price"], " [EXPIRE_DATE]": rows["expiration"],
        " [STRIKE]": rows["strike"], **legs,
    }  # fmt: skip


def orats(chain):
    rows = wide(chain)
    return {
        "ticker": rows["symbol"], "stkPx": rows["underlying_price"], "strike": rows["strike"],
        "expirDate": dates(rows["expiration"], "%-m/%-d/%Y"), "delta": rows["delta_c"],
        "cBidPx": rows["bid_c"], "cAskPx": rows["ask_c"], "cMidIv": rows["implied_vol_c"],
        "pBidPx": rows["bid_p"], "pAskPx": rows["ask_p"], "pMidIv": rows["implied_vol_p"],
        "trade_date": dates(rows["date"], "%-m/%-d/%Y"),
    }  # fmt: skip


def cboe(chain):
    return {
        "underlying_symbol": chain["symbol"], "quote_date": chain["date"], "root": chain["symbol"],
        "expiration": chain["expiration"], "strike": chain["strike"],
        "option_type": chain["call_put"], "bid_1545": 1, "ask_1545": 2, "bid_eod": chain["bid"],
        "ask_eod": chain["ask"], "underlying_bid_eod": chain["underlying_price"],
        "underlying_ask_eod": chain["underlying_price"], "delta_1545": chain["delta"],
        "implied_volatility_1545": chain["implied_vol"], "delivery_code": "",
    }  # fmt: skip


def deltaneutral(chain):
    return {
        "underlying": chain["symbol"], "underlying_last": chain["underlying_price"],
        " exchange": "*", "optionroot": occ(chain), "type": rights(chain, "call", "put"),
        "expiration": dates(chain["expiration"], "%m/%d/%Y"),
        "quotedate": dates(chain["date"], "%m/%d/%Y"), "impliedvol": chain["implied_vol"],
        **chain[["strike", "bid", "ask", "delta"]],
    }  # fmt: skip


def ivolatility(chain):
    return {
        "date": dates(chain["date"], "%m/%d/%Y"), "stock_price_close": chain["underlying_price"],
        "option_symbol": occ(chain, 6), "option_expiration": dates(chain["expiration"], "%m/%d/%Y"),
        "call/put": chain["call_put"], "iv": chain["implied_vol"],
        **chain[["symbol", "strike", "ask", "bid", "delta"]],
    }  # fmt: skip


def thetadata(chain):
    return {
        "right": rights(chain, "CALL", "PUT"),
        "created": dates(chain["date"], "%Y-%m-%dT17:15:03.452"),
        **chain[["symbol", "expiration", "strike", "bid", "ask"]],
    }


def alphavantage(chain):
    return {
        "contractID": occ(chain), "type": rights(chain, "call", "put"),
        "implied_volatility": chain["implied_vol"], **chain[[*KEYS[:4], "bid", "ask", "delta"]],
    }  # fmt: skip


def dolthub(chain):
    return {
        "act_symbol": chain["symbol"],
        "call_put": rights(chain, "Call", "Put"),
        "vol": chain["implied_vol"],
        **chain[["date", "expiration", "strike", "bid", "ask", "delta"]],
    }


def algoseek(chain):
    theirs = "TradeDate Ticker Expiration Strike CallPut LastBidPrice LastAskPrice MidDelta"
    names = [*theirs.split(), "MidImpliedVol", "UnderLastMidPrice"]
    days = {it: dates(chain[it], "%Y%m%d") for it in ("date", "expiration")}
    return chain.assign(**days)[KEYS + GREEKS + SPOT].set_axis(names, axis=1)


def databento(chain):
    return {
        "ts_recv": dates(chain["date"], "%Y-%m-%dT20:00:00.000000000Z"), "symbol": occ(chain, 6),
        "bid_px_00": (chain["bid"] * 1e9).round().astype(int),
        "ask_px_00": (chain["ask"] * 1e9).round().astype(int),
    }  # fmt: skip


def yahoo(chain):
    return {
        "contractSymbol": occ(chain), "impliedVolatility": chain["implied_vol"],
        "contractSize": "REGULAR", "quote_date": chain["date"], **chain[["strike", "bid", "ask"]],
    }  # fmt: skip

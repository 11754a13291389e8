"""A monthly firm panel, paired as the study's is, in which momentum predicts a little."""

import numpy as np
import pandas as pd


def simulate_panel(
    rng: np.random.Generator,
    firms: int,
    characteristics: int = 44,
    months: int = 324,
    last: str = "2016-12",
    missing_share: float = 0.002,
    has_extras: bool = False,
) -> pd.DataFrame:
    """Firms come and go, skip a month now and then, and sometimes lack a return.

    The extras are a size, an industry and, for some firms that end, a delisting return.
    """
    month_ends = pd.period_range(end=last, periods=months, freq="M").end_time.normalize()
    momentum = rng.standard_normal((firms, months))
    ret = (0.01 + 0.005 * momentum + 0.1 * rng.standard_t(3, momentum.shape)).clip(-0.99).round(4)
    ret[rng.random(ret.shape) < 0.02] = 0
    age = np.arange(months) - rng.integers(-90, months, (firms, 1))
    is_listed = (age >= 0) & (age < rng.integers(12, 210, (firms, 1)))
    firm, month = np.argwhere(is_listed & (rng.random(ret.shape) > 0.003)).T

    known = {"r12_2": momentum[firm, month], "ST_REV": ret[firm, month - 1]}
    known |= {f"x{n:02d}": rng.random(firm.size) for n in range(characteristics)}
    ranks = pd.DataFrame(known).groupby(month).rank(pct=True).sub(0.5).round(6)
    observed = np.where(rng.random(firm.size) < missing_share, np.nan, ret[firm, month])
    keys = pd.DataFrame({"timestamp": month_ends[month], "symbol": firm, "ret": observed})
    panel = pd.concat([keys, ranks], axis=1)
    if not has_extras:
        return panel
    is_last = np.append(firm[1:] != firm[:-1], False) & (month < months - 1)
    return panel.assign(
        market_cap=np.exp(rng.normal(6, 1.5, firms))[firm].round(1),
        industry=np.array(list("ABCDEF"))[firm % 6],
        delisting_ret=np.where(is_last & (rng.random(firm.size) < 0.3), -0.3, np.nan),
    )

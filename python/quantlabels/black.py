"""Black's model, undiscounted, inverted for quotes whose greeks the vendor left out.

A price enters as its time value: the out-of-the-money option's price at that strike, which
put-call parity makes the same for the call and the put.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

type Floats = NDArray[np.float64]
ROOT_TWO_PI = np.sqrt(2 * np.pi)


def total_volatility(forward: Floats, strike: Floats, time_value: Floats) -> Floats:
    """Implied volatility times the root of time; NaN where no volatility gives the price."""
    result = np.full(forward.shape, np.nan)
    pending = np.flatnonzero((time_value > 0) & (time_value < np.minimum(forward, strike)))
    moneyness = -np.abs(np.log(forward[pending] / strike[pending]))
    target = time_value[pending] / np.maximum(forward, strike)[pending]
    # The log price is concave in volatility, so Newton's method climbs to the root from any
    # lower bound. Each quote stops on its own, so its result does not depend on its batch.
    symmetric = target * np.exp(-moneyness / 2)
    volatility = np.maximum(ROOT_TWO_PI * symmetric, -moneyness / np.sqrt(-2 * np.log(symmetric)))
    for _ in range(50):
        d1 = moneyness / volatility + volatility / 2
        price = np.exp(moneyness) * ndtr(d1) - ndtr(d1 - volatility)
        vega = np.exp(moneyness - d1 * d1 / 2) / ROOT_TWO_PI
        step = np.log(target / price) * price / vega
        volatility += step
        result[pending] = volatility
        is_moving = np.abs(step) > 1e-7 * volatility
        if not is_moving.any():
            break
        pending, moneyness, target, volatility = (
            values[is_moving] for values in (pending, moneyness, target, volatility)
        )
    return result


def call_delta(forward: Floats, strike: Floats, time_value: Floats) -> Floats:
    """N(d1) at the implied volatility. The put's delta is this less one."""
    volatility = total_volatility(forward, strike, time_value)
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(ndtr(np.log(forward / strike) / volatility + volatility / 2))

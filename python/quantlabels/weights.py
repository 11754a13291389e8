"""Average uniqueness: how much of its window a row has to itself, within its own name."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

# Shares are summed as integers, so that no row's rounding reaches another row's weight.
UNIT = np.uint64(2**52)


def uniqueness_weights(
    names: ArrayLike, bars: ArrayLike, windows: ArrayLike
) -> NDArray[np.float64]:
    """Each row's mean, over bars b .. b + window - 1, of 1 / (rows of its name on that bar).

    `bars` counts sessions or months on the calendar; `windows` is one length, or one a row.
    """
    start = np.asarray(bars, dtype=np.int64)
    length = np.broadcast_to(np.asarray(windows, dtype=np.int64), start.shape)
    if not start.size:
        return np.empty(0)
    if length.min() < 1 or length.max() >= 2**12:
        raise ValueError("windows must be from 1 to 4095 bars")

    opens, ends = end_to_end(names, start, length)
    closes = opens + length

    size = ends[-1] + 1
    occupants = np.cumsum(np.bincount(opens, minlength=size) - np.bincount(closes, minlength=size))
    shares = UNIT // np.maximum(occupants, 1).astype(np.uint64)
    before = np.cumsum(shares) - shares  # may wrap around; the differences are still exact
    return np.asarray((before[closes] - before[opens]) / float(UNIT) / length)


def end_to_end(
    names: ArrayLike, bars: NDArray[np.integer], lengths: ArrayLike
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Lay the names' histories on one axis: each row's place on it, and where each name ends."""
    name, start = pd.factorize(pd.Series(names))[0], bars.astype(np.int64, copy=False)
    first, last = np.full(name.max() + 1, start.max()), np.full(name.max() + 1, start.min())
    np.minimum.at(first, name, start)
    np.maximum.at(last, name, start + np.asarray(lengths))
    ends = np.cumsum(last - first)
    return start + (ends - last)[name], ends


def effective_sample_size(names: ArrayLike, bars: ArrayLike, windows: ArrayLike) -> float:
    """The sum of the weights. It prices overlap within a name, not correlation across names."""
    return float(uniqueness_weights(names, bars, windows).sum())

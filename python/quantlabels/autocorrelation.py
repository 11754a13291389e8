"""Pearson's r between a label and itself some periods later, within each name."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quantlabels.weights import end_to_end

type Floats = NDArray[np.float64]


def lagged_sums(
    names: NDArray[np.uint64], periods: NDArray[np.int32], values: Floats, lags: Sequence[int]
) -> Floats:
    """For each lag, over the pairs (x, y) that far apart: the sums of 1, x, y, xx, yy and xy.

    Values are taken about their name's mean. Sums over different names can be added.
    """
    places, ends = end_to_end(names, periods, max(lags) + 1)
    lengths = np.diff(ends, prepend=0)
    is_there, series = np.zeros((2, ends[-1]))
    is_there[places], series[places] = 1, values
    # Less its first value before its mean, so that a constant name is exactly zero.
    starts = ends - lengths
    series -= is_there * np.repeat(series[starts], lengths)
    means = np.add.reduceat(series, starts) / np.add.reduceat(is_there, starts)
    series -= is_there * np.repeat(means, lengths)
    powers = (is_there, series, series * series)
    terms = ((0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1))
    return np.array(
        [[np.einsum("i,i", powers[x][:-lag], powers[y][lag:]) for x, y in terms] for lag in lags]
    )


def pearson(sums: Floats) -> Floats:
    """NaN where either side is constant."""
    n, x, y, xx, yy, xy = sums.T
    spread = np.maximum(n * xx - x * x, 0) * np.maximum(n * yy - y * y, 0)
    return np.asarray((n * xy - x * y) / np.sqrt(np.where((n > 1) & (spread > 0), spread, np.nan)))

"""Is the mean of an overlapping series, such as daily ICs, different from zero?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.fft import dct
from scipy.special import stdtr, stdtrit
from statsmodels.stats.sandwich_covariance import S_hac_simple

type Floats = NDArray[np.float64]
MIN_PERIODS = 3


@dataclass(frozen=True)
class MeanTest:
    """`p_value` is the one to report: `hac_p_value` rejects too often when windows overlap."""

    n_periods: int
    mean: float | None = None
    naive_t_stat: float | None = None
    hac_lags: int | None = None
    hac_se: float | None = None
    hac_t_stat: float | None = None
    hac_p_value: float | None = None
    cosine_terms: int | None = None
    cosine_se: float | None = None
    p_value: float | None = None
    low: float | None = None  # the 95% interval that goes with p_value
    high: float | None = None
    null_reason: str | None = None


def mean_test(series: ArrayLike, window: int = 1, lags: int | None = None) -> MeanTest:
    """Test a series, in time order, whose terms overlap for `window` periods. NaNs are skipped.

    `lags` overrides the Newey-West rule.
    """
    values = np.asarray(series, dtype=np.float64)
    values = values[np.isfinite(values)]
    n = values.size
    mean = math.fsum(values) / n if n else None
    if mean is None or n < MIN_PERIODS:
        return MeanTest(n, mean, null_reason=f"fewer than {MIN_PERIODS} periods could be scored")
    if np.ptp(values) < 1e-12:
        return MeanTest(n, mean, null_reason="the series is constant")

    centred = values - mean
    if lags is None:
        lags = min(max(window - 1, math.floor(4 * (n / 100) ** (2 / 9))), n // 2)
    hac_se = math.sqrt(S_hac_simple(centred, nlags=lags).item() / (n * (n - 1)))

    terms, [cosine_se], [p_value] = cosine_test(values[None], window)
    has_variance = not np.isnan(p_value)
    margin = float(cosine_se * stdtrit(terms, 0.975))
    return MeanTest(
        n_periods=n,
        mean=mean,
        naive_t_stat=mean / float(centred.std(ddof=1)) * math.sqrt(n),
        hac_lags=lags,
        hac_se=hac_se,
        hac_t_stat=mean / hac_se,
        hac_p_value=_two_sided(mean / hac_se, n - 1),
        cosine_terms=terms,
        cosine_se=float(cosine_se),
        p_value=float(p_value) if has_variance else None,
        low=mean - margin if has_variance else None,
        high=mean + margin if has_variance else None,
        null_reason=None if has_variance else "the series has no low-frequency variance",
    )


def cosine_test(rows: Floats, window: int) -> tuple[int, Floats, Floats]:
    """Terms, standard errors and p-values for the means of series of one length, one in each row.

    It is the equal-weighted cosine variance of Lazarus, Lewis, Stock and Watson (2018).
    """
    n = rows.shape[1]
    terms = max(1, min(math.floor(0.4 * n ** (2 / 3) + 1e-9), n // (2 * window)))
    if window == 1:  # without overlap, more terms add power and cost little in size
        terms = max(terms, min(8, n - 1))
    errors = np.sqrt(np.mean(dct(rows, norm="ortho")[:, 1 : terms + 1] ** 2, axis=1) / n)
    has_variance = errors > 1e-15 * np.maximum(np.abs(rows).max(axis=1), 1)
    t_stats = rows.mean(axis=1) / np.where(has_variance, errors, np.nan)
    return terms, errors, 2 * stdtr(terms, -np.abs(t_stats))


def benjamini_hochberg(p_values: ArrayLike) -> Floats:
    """Adjusted p-values. The libraries' versions import scipy.stats, which slows every build."""
    values = np.asarray(p_values, dtype=np.float64)
    falling = np.argsort(-values)
    scaled = values[falling] * values.size / np.arange(values.size, 0, -1)
    return np.minimum.accumulate(scaled)[np.argsort(falling)]


def _two_sided(t_stat: float, degrees_of_freedom: int) -> float:
    return float(2 * stdtr(degrees_of_freedom, -abs(t_stat)))

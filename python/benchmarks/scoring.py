"""Time `study.score` against alphalens-reloaded, on the same measures of one signal and label.

    .venv/bin/python python/benchmarks/scoring.py STUDY PYTHON

STUDY is a published firm study with r12_2. PYTHON has alphalens-reloaded and pyarrow, since it
needs an older pandas than this project.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import quantlabels

PEER = """
import statistics, sys, time, pandas as pd
from alphalens import performance as measure, utils
rows = pd.read_parquet(sys.argv[1]).set_index(["date", "asset"])
rows.index = rows.index.set_levels(pd.DatetimeIndex(rows.index.levels[0], freq="ME"), level=0)
times = []
for _ in range(5):
    start = time.perf_counter()
    data = rows.assign(factor_quantile=utils.quantize_factor(rows))
    ic = measure.factor_information_coefficient(data)
    means, _ = measure.mean_return_by_quantile(data, by_date=True, demeaned=False)
    turnover = [measure.quantile_turnover(data["factor_quantile"], n) for n in range(1, 6)]
    persistence = measure.factor_rank_autocorrelation(data)
    times.append(time.perf_counter() - start)
spread = (means.loc[5] - means.loc[1]).mean().item()
print(statistics.median(times), ic.mean().item(), spread, turnover[4].mean(), persistence.mean())
"""
MEASURES = ("mean_ic", "spread_mean", "turnover", "rank_autocorrelation")


def main(folder: str, python: str) -> None:
    study = quantlabels.open(folder)
    data = study.dataset(study.labels[0])
    signals, times = data.keys.assign(factor=data.X["r12_2"]), []
    for _ in range(5):
        start = time.perf_counter()
        score = study.score(signals, study.labels[0])
        times.append(time.perf_counter() - start)
    with tempfile.TemporaryDirectory() as scratch:
        rows = signals.assign(**{"1D": data.y}).dropna()
        rows = rows.rename(columns={"timestamp": "date", "symbol": "asset"})
        rows["date"] = rows["date"].dt.to_period("M").dt.end_time.dt.normalize()
        rows.to_parquet(path := Path(scratch, "rows.parquet"))
        printed = subprocess.check_output([python, "-W", "ignore", "-c", PEER, path], text=True)
    seconds, *theirs = map(float, printed.split())
    ours = statistics.median(times)
    print(
        f"{len(rows):,} rows: {ours:.2f} s against {seconds:.2f} s, a share of {ours / seconds:.2f}"
    )
    for name, value in zip(MEASURES, theirs, strict=True):
        print(f"{name}: {score[name][0]:.6f} against {value:.6f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

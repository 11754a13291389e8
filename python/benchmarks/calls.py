"""Time what a notebook does with a published study, and print the seconds as JSON.

python python/benchmarks/calls.py output/demo/options
"""

import contextlib
import io
import json
import sys
import time
from collections.abc import Callable

import numpy as np

import quantlabels
from quantlabels.settings import PROJECT


def main(folder: str) -> dict[str, float]:
    seconds = {}

    def timed[T](name: str, call: Callable[[], T]) -> T:
        started = time.perf_counter()
        result = call()
        seconds[name] = time.perf_counter() - started
        return result

    study = timed("open", lambda: quantlabels.open(folder))
    label = study.labels[0]
    keys = timed("dataset", lambda: study.dataset(label)).keys
    signal = keys.assign(noise=np.random.default_rng(1).random(len(keys)))
    timed("features", lambda: study.dataset(label, signal))
    timed("holdout", lambda: study.holdout(label))
    timed("score", lambda: study.score(signal, label))
    timed("tear_sheet", lambda: study.tear_sheet(signal, label))
    worked = "analysis/*.sql" if study.name == "options" else "analysis/training_set.sql"
    timed("analysis", lambda: [study.sql(it.read_text()) for it in PROJECT.glob(worked)])
    return seconds


if __name__ == "__main__":
    with contextlib.redirect_stdout(io.StringIO()):
        found = main(sys.argv[1])
    print(json.dumps(found))

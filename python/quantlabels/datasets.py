"""A label's rows in the shapes that scikit-learn takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from quantlabels.errors import Refusal


@dataclass(frozen=True)
class PurgedFolds:
    """A scikit-learn splitter of one dataset's rows, oldest fold first."""

    folds: list[tuple[np.ndarray, np.ndarray]]
    n_rows: int

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        return self.split()

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(self.folds)

    def split(
        self, X: Any = None, y: Any = None, groups: Any = None
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        if X is not None and np.shape(X)[0] != self.n_rows:
            raise Refusal(f"These folds index {self.n_rows:,} rows. Drop or reorder none of them.")
        if not self.folds:
            raise Refusal("The study has no fold for this label. Build it with a shorter val_size.")
        return iter(self.folds)


@dataclass(frozen=True)
class Dataset:
    X: pd.DataFrame
    y: pd.Series
    weight: pd.Series
    keys: pd.DataFrame
    cv: PurgedFolds

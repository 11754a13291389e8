"""The Chen-Pelger-Zhu arrays, data[month, firm, variable], as rows."""

import zipfile
from pathlib import Path

import numpy as np
import pyarrow

from quantlabels.errors import Refusal
from quantlabels.inputs.numbers import SENTINEL


def read_arrays(path: Path) -> pyarrow.Table:
    """A firm's position identifies it within one file only, so its id carries the file's name."""
    try:
        with np.load(path) as arrays:
            dates, names, data = arrays["date"], arrays["variable"].astype(str), arrays["data"]
        if data.ndim != 3 or (data.shape[0], data.shape[2]) != (dates.size, names.size):
            raise ValueError(f"data has shape {data.shape}")
    except (KeyError, ValueError, OSError, EOFError, zipfile.BadZipFile) as error:
        raise Refusal(
            f"it does not hold date, variable and data[month, firm, variable] ({error}). "
            "Point firms at the Char_*.npz files."
        ) from None
    is_absent = np.abs(data - SENTINEL) < 1e-4
    month, firm = np.nonzero(~is_absent.all(axis=2))
    ids = np.char.add(path.stem.removeprefix("Char_") + "_", np.arange(data.shape[1]).astype(str))
    columns = {"timestamp": dates.astype(str)[month], "symbol": ids[firm]} | {
        str(name): pyarrow.array(data[month, firm, n], mask=is_absent[month, firm, n])
        for n, name in enumerate(names)
    }
    return pyarrow.table(columns)

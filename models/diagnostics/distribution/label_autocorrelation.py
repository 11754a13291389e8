from typing import Any

from quantlabels.tables import autocorrelate


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return autocorrelate(dbt.ref("development"), dbt.ref("label_lags"))

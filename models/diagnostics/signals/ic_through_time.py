from typing import Any

from quantlabels.tables import summarise_histories


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return summarise_histories(dbt.ref("rank_products"))

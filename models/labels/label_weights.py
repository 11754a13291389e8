from typing import Any

from quantlabels.tables import weigh_labels


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return weigh_labels(dbt.ref("outcomes"))

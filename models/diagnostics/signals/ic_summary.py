from typing import Any

from quantlabels.tables import summarise_ics


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return summarise_ics(session, dbt.ref("signal_labels"), dbt.ref("signal_periods"))

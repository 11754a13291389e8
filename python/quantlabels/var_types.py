"""The kinds of value that a var takes, each with the words that refuse a wrong one."""

import datetime
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from quantlabels.definitions import Number


def _text(value: Any) -> str:
    if isinstance(value, bool):
        raise ValueError("was read by YAML as true or false: put the text in quotes")
    if not isinstance(value, str | int) or not str(value).strip() or not str(value).isprintable():
        raise ValueError("must be one line of text")
    return str(value)


def parse_date(value: Any) -> datetime.date:
    try:
        return datetime.date.fromisoformat(str(value))
    except ValueError:
        raise ValueError("must be a date such as 2021-01-01") from None


def _rate(value: Any) -> float | str:
    try:
        rate = float(value if isinstance(value, float) else _text(value))
    except ValueError, OverflowError:
        return _text(value)
    if not -1 < rate < 1:
        raise ValueError("must be a decimal, such as 0.04 for 4%")
    return rate


def _one_select(query: str) -> str:
    import duckdb  # only here, so that the command line starts quickly

    try:
        kinds = [statement.type for statement in duckdb.extract_statements(query)]
    except duckdb.Error as error:
        raise ValueError(f"is not valid SQL: {str(error).splitlines()[0]}") from None
    if kinds != [duckdb.StatementType.SELECT]:
        raise ValueError("must be one SELECT over the relation named files")
    return re.sub(r";\s*(--.*\s*)*\Z", "", query)


def _matching(pattern: str, example: str) -> BeforeValidator:
    def check(value: Any) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, value, re.ASCII):
            raise ValueError(f"must be text such as {example}")
        return value

    return BeforeValidator(check)


Text = Annotated[str, BeforeValidator(_text)]
Date = Annotated[datetime.date, BeforeValidator(parse_date)]
Span = Annotated[str, _matching(r"(\d{1,4} day|\d{1,3} (week|month|year))s?", "'2 years'")]
Size = Annotated[str, _matching(r"[1-9]\d{0,5}(\.\d+)? ?[MGT]i?B", "2GB")]
Time = Annotated[str, _matching(r"\d\d?:\d\d", "'16:00'"), AfterValidator(lambda t: t.zfill(5))]
Rate = Annotated[float | str, BeforeValidator(_rate)]
Query = Annotated[str, AfterValidator(_one_select)]
Columns = dict[Text, Text | None]
Scales = dict[Text, Annotated[Number, Field(ge=1e-9, le=1e9)]]

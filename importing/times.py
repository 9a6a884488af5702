"""A column of times. Whether the day or the month comes first is decided for the whole column, never guessed."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from dateutil import parser

from core import limits
from core.errors import Refused
from core.tables import parse_number
from language.dates import HOURS_FROM_UTC

NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d/])")
# These each name several zones. The clock is read as local time, which is what the writer will have meant.
LOCAL_ZONE_NAMES = re.compile(r"\b(CST|AST|BST|IST|LT)\b")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def column_order(cells: Iterable[tuple[str, str]], usual: DateOrder | None = None) -> DateOrder:
    """The order that the column's own dates prove, else `usual`. `cells` are pairs of (where, text)."""
    proofs: dict[DateOrder, str] = {}
    ambiguous = ""
    for where, text in cells:
        if found := NUMERIC_DATE.search(text[:100]):
            first, second = int(found[1]), int(found[3])
            if first > 12 >= second or (found[2] == "." and second <= 12):  # nobody puts the month first with dots
                proofs.setdefault(DateOrder.DAY_FIRST, f"{found[0]} in {where}")
            elif second > 12 >= first:
                proofs.setdefault(DateOrder.MONTH_FIRST, f"{found[0]} in {where}")
            elif first != second and first <= 12:
                ambiguous = ambiguous or f"{found[0]} in {where}"
    if len(proofs) > 1:
        raise Refused(f"the dates mix day first and month first: {' and '.join(proofs.values())}")
    if ambiguous and not (proofs or usual):
        raise Refused(
            f"the date {ambiguous} could have its day or its month first; "
            "give the date order (--date-order dmy or mdy), or write dates as 2026-09-30"
        )
    return next(iter(proofs), usual or DateOrder.DAY_FIRST)


def parse_time(text: str, order: DateOrder) -> datetime:
    """Naive unless the text gives an offset."""
    with suppress(ValueError, OverflowError, parser.UnknownTimezoneWarning):
        time = _from_number(text) or _from_words(text, order)
        if time.year in limits.YEARS and abs(time.utcoffset() or timedelta()) <= timedelta(hours=14):
            return time
    raise Refused(f"{text[:60]!r} is not a date and time", field="taken_at")


def _from_number(text: str) -> datetime | None:
    """A spreadsheet's count of days, or Unix seconds or milliseconds."""
    number = parse_number(text) or 0
    if 20_000 < number < 80_000:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if 3e8 < number < 4e9:
        return datetime.fromtimestamp(number, UTC)
    if len(text) == 13 and 1e12 < number < 4e12:
        return datetime.fromtimestamp(number / 1000, UTC)
    return None


def _from_words(text: str, order: DateOrder) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if len(text) > 100:
        raise ValueError(text)
    text = re.sub(r"^(\d{4}):(\d\d):(\d\d)", r"\1-\2-\3", LOCAL_ZONE_NAMES.sub("", text))  # as cameras write it
    text = re.sub(r"(?:UTC|GMT) ?(?=[+-]\d)", "", text)  # dateutil would reverse the sign, as POSIX does
    text = re.sub(r"(?<= )(\d\d?)[.h](\d\d)(?:\.(\d\d))?$", lambda m: ":".join(filter(None, m.groups())), text)
    if found := NUMERIC_DATE.search(text):
        day, month = (found[1], found[3]) if order == DateOrder.DAY_FIRST else (found[3], found[1])
        year = found[4] if len(found[4]) == 4 else f"20{found[4]}"
        text = f"{datetime(int(year), int(month), int(day)):%Y-%m-%d} {text[: found.start()]} {text[found.end() :]}"
    zones = {name: hours * 3600 for name, hours in HOURS_FROM_UTC.items()}
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        # dateutil fills a missing day, month or year from the default, so two defaults expose a partial date.
        first, second = (parser.parse(text, default=datetime(2000 + n, n, n), tzinfos=zones) for n in (1, 3))
    if first != second:
        raise ValueError(text)
    return first

"""What a table's row says, as a submission."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from core.errors import Refused
from core.positions import Position, valid_position
from core.tables import Row, parse_number
from core.text import storable
from importing.columns import USHAHIDI_DATE_HEADER
from importing.times import DateOrder, column_order, parse_time
from language.coordinates import parse_degrees
from media.submissions import Submission
from subjects.models import Subject

SEVERITIES = {
    "low": 0.25, "l": 0.25, "minor": 0.25,
    "medium": 0.5, "med": 0.5, "m": 0.5, "moderate": 0.5,
    "high": 0.75, "h": 0.75, "severe": 0.75, "major": 0.75,
    "critical": 1.0, "extreme": 1.0,
}  # fmt: skip
YES = {"yes", "y", "true", "1", "x", "urgent"}
NO_VALUE = {"n/a", "na", "#n/a", "null", "nan", "nat", "-", "–", "—", "?", "unknown", "\\n"}
FREE_TEXT = {"ref", "caption", "title", "author"}
CLOCK = re.compile(r"\d\d?[:.h]\d\d(?![./-]?\d{3})")


@dataclass
class Reading:
    submission: Submission
    file: str = ""
    warnings: list[str] = field(default_factory=list)


class RowReader:
    """Reads the rows of one table, which share a date order."""

    def __init__(self, rows: Sequence[Row], date_order: DateOrder | None) -> None:
        if not date_order and rows[0].headers.get("taken_at", "").upper() == USHAHIDI_DATE_HEADER:
            date_order = DateOrder.DAY_FIRST if "title" in rows[0].headers else None
        times = ((row.where, row.values.get("taken_at") or row.values.get("time", "")) for row in rows)
        self.date_order = column_order(times, date_order)
        subjects = list(Subject.objects.all())
        self.subjects = {_key(s.name): s for s in subjects} | {_key(s.slug): s for s in subjects}

    def read(self, row: Row) -> Reading:
        if row.problem:
            raise Refused(row.problem)
        values = {name: text for name, text in row.values.items() if name in FREE_TEXT or text.lower() not in NO_VALUE}
        submission = Submission(
            ref=values.get("ref", ""),
            caption=_caption(values.get("title", ""), values.get("caption", "")),
            address=values.get("address", ""),
            author=values.get("author", ""),
            taken_at=self._time(values.get("taken_at", ""), values.get("time", "")),
            urgent=values.get("urgent", "").lower() in YES,
            sha256=values.get("sha256", "").lower(),
            extra=_kept_columns(values.get("extra", "")) | row.extra,
        )
        reading = Reading(submission, values.get("file", ""))
        if values.get("position_source") != "machine":
            _read_position(values, reading)
        if "subject" in values and values.get("subject_source") != "machine":
            self._read_subjects(f"{values['subject']};{values.get('further_subjects', '')}", reading)
        if "severity" in values:
            _read_severity(values["severity"], reading)
        return reading

    def _time(self, day: str, clock: str) -> datetime | None:
        """The day and the time of day may have a column each."""
        if day and clock and CLOCK.match(clock):
            return parse_time(f"{parse_time(day, self.date_order).date()} {clock}", self.date_order)
        return parse_time(day or clock, self.date_order) if day or clock else None

    def _read_subjects(self, text: str, reading: Reading) -> None:
        names = [text.strip(";")] if _key(text) in self.subjects else re.split(r"[;|,]", text)
        names = [name.strip() for name in names if _key(name) not in ("", "none")]
        if unknown := [name for name in names if _key(name) not in self.subjects]:
            reading.submission.extra["subject"] = text.strip(";")
            reading.warnings.append(f"there is no subject called {unknown[0]!r}, so it is left unlabelled")
        else:
            reading.submission.subjects = [self.subjects[_key(name)] for name in names]


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _kept_columns(text: str) -> dict[str, str]:
    """MADIS's exports carry an item's unused columns as JSON."""
    with suppress(ValueError, RecursionError, AttributeError):
        return {storable(name): storable(str(value)) for name, value in json.loads(text).items()}
    return {"extra": text} if text else {}


def _caption(title: str, text: str) -> str:
    return text if text.startswith(title) else f"{title}\n{text}".strip()


def _read_position(values: dict[str, str], reading: Reading) -> None:
    texts = [values.get("lat", ""), values.get("lon", "")]
    if not any(texts) and "position" in values:
        texts = _halves(values["position"])
    if not any(texts):
        return
    position: Position | None = valid_position(*map(parse_degrees, texts))
    reading.submission.position, reading.submission.radius_m = position, parse_number(values.get("radius_m", ""))
    if position is None:
        reading.submission.extra["position"] = ", ".join(texts)
        reading.warnings.append(f"{', '.join(texts)[:60]!r} is not a possible position, so it is not used")


def _halves(text: str) -> list[str]:
    """Latitude and longitude from one cell, which a survey app may follow with height and accuracy."""
    text = text.strip("()[] ")
    for separator in (";", r",\s", r"(?<=[NS])[\s,]+", r"\s+", ","):
        if len(parts := re.split(separator, text)) > 1:
            return parts[:2]
    return [text, ""]


def _read_severity(text: str, reading: Reading) -> None:
    severity = SEVERITIES.get(text.lower(), parse_number(text))
    if severity is not None and 0 <= severity <= 1:
        reading.submission.severity = severity
    else:
        reading.submission.extra["severity"] = text
        reading.warnings.append(f"the severity {text[:30]!r} is not low, medium, high, critical or from 0 to 1")

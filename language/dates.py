"""Dates in running text, with the hour where one stands beside them."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone

MONTHS = ["january", "february", "march", "april", "may", "june"]
MONTHS += ["july", "august", "september", "october", "november", "december"]
MONTH = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])

_DAY, _YEAR = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)(?!\d)"
_MONTH = rf"(?P<month>{MONTH})(?![a-z])\.?"
_DATES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?<!\d){_DAY}(?: of)?[ ,-]{{0,2}}{_MONTH}[ ,-]{{0,2}}{_YEAR}",
        rf"(?<![a-z]){_MONTH} ?(?:\d\d? ?[-–] ?)?{_DAY}[ ,-]{{1,2}}{_YEAR}",
        rf"(?<!\d){_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
        rf"(?<![\d.])(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]{_YEAR}",
    )
]
# Abbreviations that name one zone, or nearly always do. Any other time is local to the incident.
HOURS_FROM_UTC = {
    "Z": 0, "UTC": 0, "GMT": 0,
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10,
    "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "WAT": 1, "CAT": 2, "EAT": 3, "SAST": 2,
    "JST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_CLOCK = (
    r"(?P<hour>\d\d?)(?:(?P<colon>[:.h])?(?P<minute>[0-5]\d)(?::\d\d(?:\.\d+)?)?)?"
    r" ?(?P<unit>[ap]\.?m\b\.?|hrs?\b\.?|hours\b|h\b)?"
    r" ?\(?(?P<zone>(?-i:[A-Z]{2,3}T|UTC|Z)\b|local time\b)?(?P<offset> ?[+-]\d\d?(?::\d\d|[03]0)?(?![:\d]))?\)?"
)
_CLOCK_AFTER = re.compile(rf"(?:T|[ ,(|–-]{{1,3}}(?:at |as of |time:? )?){_CLOCK}", re.I)
_CLOCK_BEFORE = re.compile(
    rf"(?<![\d#]){_CLOCK}[ ,]{{0,2}}(?:on )?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?$", re.I
)


@dataclass(frozen=True)
class FoundDate:
    start: int
    end: int
    when: datetime | date
    swapped: date | None = None  # 03/04/2030 has a second reading, with the month first


def find_dates(text: str) -> list[FoundDate]:
    """In order. Of a period such as "3-5 May 2030" only the end is found."""
    found: list[FoundDate] = []
    for match in sorted((match for form in _DATES for match in form.finditer(text)), key=re.Match.start):
        if (days := _readings(match)) and not (found and match.start() < found[-1].end):
            before = text[max(0, match.start() - 45) : match.start()]
            clock = _clock(_CLOCK_AFTER.match(text, match.end())) or _clock(_CLOCK_BEFORE.search(before))
            when = datetime.combine(days[0], clock) if clock is not None else days[0]
            found.append(FoundDate(match.start(), match.end(), when, days[1] if len(set(days)) > 1 else None))
    return found


def _readings(match: re.Match[str]) -> list[date]:
    parts = match.groupdict()
    if "first" in parts:
        pairs = [(int(parts["second"]), int(parts["first"])), (int(parts["first"]), int(parts["second"]))]
    else:
        name = parts["month"].lower()
        month = int(name) if name.isdigit() else [month[:3] for month in MONTHS].index(name[:3]) + 1
        pairs = [(month, int(parts["day"]))]
    days = []
    for month, day in pairs:
        try:
            days.append(date(int(parts["year"]), month, day))
        except ValueError:
            continue
    return days


def _clock(match: re.Match[str] | None) -> time | None:
    if not match:
        return None
    unit = (match["unit"] or "").lower()
    is_twelve_hour = unit[:1] in ("a", "p")
    if not (is_twelve_hour or (match["minute"] and (unit or match["zone"] or match["colon"] in (":", "h")))):
        return None
    hour = int(match["hour"]) % 12 + 12 * unit.startswith("p") if is_twelve_hour else int(match["hour"])
    hours: float | None = HOURS_FROM_UTC.get(match["zone"] or "")
    if offset := re.fullmatch(r" ?([+-])(\d\d?):?(\d\d)?", match["offset"] or ""):
        is_offset = hours == 0 or match[0].startswith("T")  # otherwise it is the end of a span of hours
        hours = float(f"{offset[1]}1") * (int(offset[2]) + int(offset[3] or 0) / 60) if is_offset else hours
    if int(match["hour"]) > 23 or abs(hours or 0) > 14:
        return None
    zone = None if hours is None else timezone(timedelta(hours=hours), match["zone"] or "")
    return time(hour, int(match["minute"] or 0), tzinfo=zone)

"""Numbers and coordinates as people type them."""

import re

NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
DEGREES = re.compile(
    rf"""(?P<before>[NSEW])?\s*(?P<sign>[-+])?\s*(?P<degrees>{NUMBER}(?:E[-+]?\d\d?)?)
    (?:[°º˚D:\s]+(?:(?P<minutes>{NUMBER})(?:['′’:\s]+(?:(?P<seconds>{NUMBER})["″”'\s]*)?)?)?)?
    (?P<after>[NSEW])?""",
    re.VERBOSE,
)
PLAIN_SIGNS = str.maketrans("−–‐‑－．，", "-----.,")  # Python reads full-width digits by itself
LONGEST = 60


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma, and no thousands separators."""
    text = text.strip().translate(PLAIN_SIGNS)
    return float(text.replace(",", ".")) if len(text) < LONGEST and re.fullmatch(rf"[-+]?{NUMBER}", text) else None


def parse_degrees(text: str) -> float | None:
    """Such as `-81.79`, `-81,79`, `81.79 W` or `81°47'24"W`."""
    text = text.strip().removeprefix("'").upper().translate(PLAIN_SIGNS)
    if negative := re.fullmatch(r"\((.*)\)|(.*)-", text):  # as accounting formats show it
        text = f"-{negative[1] or negative[2]}"
    found = DEGREES.fullmatch(text) if len(text) < LONGEST else None
    if not found:
        return None
    degrees, minutes, seconds = (float((found[p] or "0").replace(",", ".")) for p in ("degrees", "minutes", "seconds"))
    if max(minutes, seconds) >= 60:
        return None
    is_negative = found["sign"] == "-" or (found["before"] or found["after"]) in ("S", "W")
    return (degrees + minutes / 60 + seconds / 3600) * (-1 if is_negative else 1)

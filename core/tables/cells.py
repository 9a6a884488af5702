"""Numbers as people type them."""

import re

NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
PLAIN_SIGNS = str.maketrans("−–‐‑－．，", "-----.,")  # Python reads full-width digits by itself
LONGEST = 60


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma, and no thousands separators."""
    text = text.strip().translate(PLAIN_SIGNS)
    return float(text.replace(",", ".")) if len(text) < LONGEST and re.fullmatch(rf"[-+]?{NUMBER}", text) else None

"""Degrees of latitude and longitude as people write them, alone in a cell or as a pair in running text."""

import re

from core.tables.cells import LONGEST, NUMBER, PLAIN_SIGNS


def _angle(name: str, sides: str, after_minutes: str = "") -> str:
    """Degrees, perhaps with minutes and seconds, and with a sign or with a letter before or after."""
    return rf"""
        (?:(?P<{name}_lead>[{sides}])\ ?)?(?P<{name}_sign>[-−–+])?
        (?P<{name}>\d{{1,3}}(?:[.,]\d{{1,20}})?)
        (?:(?:\ ?[°º˚]\ ?|\ )(?P<{name}_minutes>[0-5]?\d(?:[.,]\d{{1,20}})?)(?!\d)\ ?['′’]?
           (?:\ ?(?P<{name}_seconds>[0-5]?\d(?:[.,]\d{{1,20}})?)(?!\d)\ ?(?:''|′′|["″”'])?)?{after_minutes}
         |\ ?[°º˚]|\ deg(?:rees)?)?
        (?({name}_lead)|(?:\ ?(?P<{name}_side>[{sides}])(?:orth|outh|ast|est)?(?![A-Za-z]))?)
    """


# In running text, only a mark or a letter tells minutes from the next number.
MARKED = r"""(?=[\s,;/]{0,3}[NSEW]|(?<=['′’"″”]))"""
PAIR = re.compile(
    rf"""(?<![\w.$€£])(?P<label>(?i:lat(?:itude)?)\.?[\s:=]{{0,3}})?{_angle("lat", "NS", MARKED)}
        (?:[\s,;/]{{1,4}}|(?<=[NS]))(?i:(?:and\ )?(?:lon(?:g(?:itude)?)?|lng)\.?[\s:=]{{0,3}})?
        {_angle("lon", "EW", MARKED)}(?!\d|\.\d|\ ?%)""",
    re.VERBOSE,
)
ALONE = re.compile(_angle("angle", "NSEW"), re.VERBOSE | re.IGNORECASE)
# What would mean something else in running text.
CELL_SPELLINGS = [
    (r"^\((.*)\)$|^(.*)-$", r"-\1\2"),  # as accounting formats show it
    (r"(?<=\d) ?(?::|D(?!EG)) ?", " "),
    (r"(?<=[-+]) |(?<=\d)[.,](?!\d)", ""),
    (r"(?<!\d)(?=[.,]\d)", "0"),
]


def parse_degrees(cell: str) -> float | None:
    """Such as `-81.79`, `-81,79`, `81.79 W`, `81:47:24W` or `81°47'24"W`."""
    if len(text := " ".join(cell.upper().translate(PLAIN_SIGNS).split()).removeprefix("'")) >= LONGEST:
        return None
    for pattern, plain in CELL_SPELLINGS:
        text = re.sub(pattern, plain, text).strip()
    if re.fullmatch(rf"[-+]?{NUMBER}(?:E[-+]?\d\d?)?", text):
        return float(text.replace(",", "."))
    found = ALONE.fullmatch(text)
    return angle_of(found, "angle")[0] if found else None


def angle_of(match: re.Match[str], name: str) -> tuple[float, float]:
    """The angle, and what its last digit is worth, both in degrees."""
    value, step = 0.0, 1.0
    for group, unit in ((name, 1), (f"{name}_minutes", 60), (f"{name}_seconds", 3600)):
        if digits := (match[group] or "").replace(",", "."):
            value += float(digits) / unit
            step = 1 / 10 ** len(digits.partition(".")[2]) / unit
    is_negative = (match[f"{name}_lead"] or match[f"{name}_side"]) in ("S", "W")
    return -value if is_negative or match[f"{name}_sign"] in ("-", "−", "–") else value, step

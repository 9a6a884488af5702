"""Areas as people type them, and their time zones."""

import re

from core.errors import Refused


def parse_area(text: str) -> list[str]:
    """The ISO 3166 codes in "HT", "us-fl" or "MZ, ZW", each once. An empty text is no area."""
    import pycountry

    codes = []
    for word in re.findall(r"[^\s,;]+", text.upper().replace("_", "-").replace("–", "-")):
        country = pycountry.countries.get(alpha_2=word) or pycountry.countries.get(alpha_3=word)
        if country:
            codes.append(country.alpha_2)
        elif word == "XK" or pycountry.subdivisions.get(code=word):  # Kosovo's code is in use, but not ISO's
            codes.append(word)
        else:
            raise Refused(f"{word[:40]!r} is not a country or region code. {_hint(word, text)}", field="area")
    return list(dict.fromkeys(codes))


def _hint(word: str, text: str) -> str:
    import pycountry

    if regions := word[2:3] == "-" and pycountry.subdivisions.get(country_code=word[:2]):
        return f"That country has {', '.join(sorted(region.code for region in regions if not region.parent_code))}."
    names = {word, text.strip().upper()}
    meant = [country.alpha_2 for country in pycountry.countries if country.name.upper() in names]
    meant += [region.code for region in pycountry.subdivisions if region.name.upper() in names]
    if meant:
        return f"Did you mean {' or '.join(sorted(meant))}?"
    return "Codes are those of ISO 3166, such as HT, US-FL or MZ,ZW."


def covering_place_ids(area: list[str]) -> frozenset[int]:
    """The places that each take in the whole area. A figure for one of them can be the incident's headline."""
    from places.gazetteer.area import area_of

    return area_of(tuple(area)).covering_ids


def default_timezone(area: list[str]) -> str:
    """The zone that most people in the area's first part live in."""
    if not area:
        return "UTC"
    from places.gazetteer.index import gazetteer

    codes = gazetteer().codes
    found = codes.get(area[0]) or codes.get(area[0][:2])
    return found[1] if found else "UTC"

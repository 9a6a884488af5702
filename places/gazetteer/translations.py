"""What Spanish, French and Portuguese call countries and regions, from the ISO lists' own translations.

They are kept out of the index, since "Maurice" and "Grenade" name countries only in French.
"""

import gettext
from collections import defaultdict
from functools import cache

from language.languages import ENGLISH
from places.gazetteer.entries import Entry, Naming
from places.gazetteer.index import gazetteer
from places.gazetteer.spelling import key_of

Names = dict[str, list[tuple[Entry, Naming]]]

SHORT_NAMES = {"CD": ["RDC", "RD Congo"], "US": ["EEUU", "EUA"]}


@cache
def translated_names(language: str) -> tuple[Names, frozenset[str]]:
    """The places by their keys, and every start of a key."""
    if language == ENGLISH:
        return {}, frozenset()
    import pycountry

    locales = ["pt_BR", "pt"] if language == "pt" else [language]
    names: Names = defaultdict(list)
    for domain, rows in (("iso3166-1", pycountry.countries), ("iso3166-2", pycountry.subdivisions)):
        catalogues = [gettext.translation(domain, pycountry.LOCALES_DIR, [one], fallback=True) for one in locales]
        for row in rows:
            code = row.alpha_2 if domain == "iso3166-1" else row.code
            english = getattr(row, "common_name", row.name)
            its_names = {*(one.gettext(english) for one in catalogues), *SHORT_NAMES.get(code, ())} - {english}
            if its_names and code in gazetteer().codes and (entry := gazetteer().by_id(gazetteer().codes[code][0])):
                for key in set(map(key_of, its_names)):
                    names[key].append((entry, Naming.OWN))
    return dict(names), frozenset(key[:length] for key in names for length in range(1, len(key) + 1))

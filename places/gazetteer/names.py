"""Every key that one place is filed under."""

import itertools
import re

from places.gazetteer.divisions import division_keys
from places.gazetteer.entries import Kind, Naming
from places.gazetteer.spelling import key_of, words_of

# What people leave off a town's name: an article, a remark in brackets, and the tail that tells namesakes apart.
OMITTED = re.compile(r"^(?:The|Les|Le|La) |^L['’]| \(.*\)$|(?<=\w{6}) (?:de|del|do|da|am|an der|upon) .+$|,.*$")
OMITTED_FROM_ADDRESS = re.compile(r"^[Tt]he (?=\S+ )| \(.*\)$|,.*$")

# "St" is spelt out as "saint" in every key, so that is the short form of "street".
SAME_WORDS = """
    street/saint avenue/ave road/rd boulevard/blvd drive/dr lane/ln court/ct parkway/pkwy highway/hwy place/pl
    terrace/ter circle/cir trail/trl square/sq route/rte north/n south/s east/e west/w northeast/ne northwest/nw
    southeast/se southwest/sw centre/center/ctr international/intl elementary/elem harbour/harbor
"""
FORMS = {word: group.split("/") for group in SAME_WORDS.split() for word in group.split("/")}
MOST_FORMS = 16


def keys_of_place(name: str, other_names: list[str], kind: Kind) -> dict[str, Naming]:
    if kind in (Kind.REGION, Kind.COUNTY):
        keys = {key: Naming.OWN for each in (name, *other_names) for key in (key_of(each), *division_keys(each))}
    elif kind == Kind.COUNTRY:
        keys = {key_of(each): Naming.OWN for each in (name, *other_names)}
    elif kind == Kind.TOWN:
        keys = {key_of(other): Naming.OTHER for other in (*other_names, OMITTED.sub("", name))}
        keys[key_of(name)] = Naming.OWN
    else:
        keys = {key: Naming.OTHER for other in other_names for key in _address_keys(other)}
        keys |= dict.fromkeys(_address_keys(name), Naming.OWN)
    keys.pop("", None)
    return keys


def _address_keys(name: str) -> list[str]:
    """ "12 N Main St" is "12 North Main Street"."""
    forms = itertools.product(*(FORMS.get(word, [word]) for word in words_of(OMITTED_FROM_ADDRESS.sub("", name))))
    return [key_of(name), *map("".join, itertools.islice(forms, MOST_FORMS))]

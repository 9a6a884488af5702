"""Every key that one place is filed under."""

import re

from vocabulary.gazetteer.divisions import division_keys
from vocabulary.gazetteer.entries import Kind, Naming
from vocabulary.gazetteer.spelling import key_of

# What people leave off a town's name: an article, a remark in brackets, and the tail that tells namesakes apart.
OMITTED = re.compile(r"^(?:The|Les|Le|La) |^L['’]| \(.*\)$|(?<=\w{6}) (?:de|del|do|da|am|an der|upon) .+$|,.*$")


def keys_of_place(name: str, other_names: list[str], kind: Kind) -> dict[str, Naming]:
    if kind in (Kind.REGION, Kind.COUNTY):
        keys = {key: Naming.OWN for each in (name, *other_names) for key in (key_of(each), *division_keys(each))}
    elif kind == Kind.COUNTRY:
        keys = {key_of(each): Naming.OWN for each in (name, *other_names)}
    else:
        others = [*other_names, OMITTED.sub("", name)] if kind == Kind.TOWN else other_names
        keys = {key_of(other): Naming.OTHER for other in others} | {key_of(name): Naming.OWN}
    keys.pop("", None)
    return keys

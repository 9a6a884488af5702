"""The one place that a name is nearly that of."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from places.gazetteer.divisions import COMPASS, bare_name
from places.gazetteer.entries import Entry, Kind
from places.gazetteer.index import gazetteer
from places.gazetteer.spelling import key_of, loose_key, words_of

_SHORTEST = 5  # letters; a shorter name is one slip away from too many others
_LONG = 8  # from here two letters may differ
_DIRECTIONS = {word: direction for direction, others in COMPASS.items() for word in (direction, *others)}


@dataclass(frozen=True)
class NearName:
    entry: Entry
    is_same_sound: bool  # as transliterations differ
    is_slip: bool  # one letter, and not the first, is wrong, lost, added or swapped


def nearly_called(name: str, within: frozenset[int], kind: Kind) -> NearName | None:
    """None if no place of that kind within those places is near enough, or if two are as near."""
    key = key_of(name)
    rows, keys = _names(within, kind)
    if len(key) < _SHORTEST or not rows:
        return None
    most = 2 if len(key) >= _LONG else 1
    close = process.extract(key, keys, scorer=OSA.distance, score_cutoff=most + 1, limit=10)
    distances = {at: 0 if loose_key(other) == loose_key(key) else edits for other, edits, at in close}
    best = [at for at, edits in distances.items() if edits == min(distances.values()) <= most]
    if len({keys[at] for at in best}) != 1:
        return None
    entry = max((gazetteer().entry(rows[at]) for at in best), key=lambda entry: entry.population)
    if _marks(name) != _marks(entry.name):
        return None
    edits, is_alone = distances[best[0]], len(best) == 1
    return NearName(entry, is_alone and edits == 0, is_alone and edits == 1 and key[0] == keys[best[0]][0])


def _marks(name: str) -> list[str]:
    """What tells sister places apart, as in "Zone 2" and "Pointe Ouest"."""
    words = words_of(name)
    return [_DIRECTIONS.get(word, word) for word in words if word in _DIRECTIONS or re.fullmatch(r"\d+|[ivx]+", word)]


@lru_cache(maxsize=64)
def _names(within: frozenset[int], kind: Kind) -> tuple[list[int], list[str]]:
    index = gazetteer()
    countries = [entry.country.encode() for place_id in within if (entry := index.by_id(place_id))]
    rows = np.flatnonzero(np.isin(index.countries, countries) & (index.levels == kind.level))
    inside = [int(row) for row in rows[index.are_within(rows, within)]]
    return inside, [key_of(bare_name(index.entry(row).name)) for row in inside]

"""From texts to places."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db.models.functions import Left

from incidents.models import Incident
from places.gazetteer.area import Standing, area_of
from places.gazetteer.entries import Entry, Kind, Naming
from places.geoparsing.choosing import scene_of
from places.geoparsing.entities import Recogniser, entities_for_scenes, entities_of
from places.geoparsing.resolving import Found, Geoparser, LocalNames
from places.geoparsing.words import Word
from places.locating import entries_at
from places.models import HEAD_LENGTH, PlaceKey
from places.results import PlaceMention
from places.rows import entry_of, rows_for

if TYPE_CHECKING:
    from spacy.tokens import Doc


def find_places(incident: Incident, docs: "Sequence[Doc]", *, one_document: bool) -> list[list[PlaceMention]]:
    """The places that each parsed text names, in order. With `one_document` the texts explain each other."""
    texts = [doc.text for doc in docs]
    geoparser = _geoparser(incident, lambda wanted: [entities_of(docs[at]) for at in wanted])
    found = list(map(_with_one_spot, texts, geoparser.find(texts, one_document=one_document)))
    rows = rows_for(each.entry for in_text in found for each in in_text)
    return [
        [
            PlaceMention(
                start=each.start,
                end=each.end,
                place=rows[each.entry.id],
                covers_area=each.standing == Standing.COVERING,
                outside_area=each.standing == Standing.OUTSIDE,
                qualifies=each.qualifies,
                name=rows[each.entry.id].name if each.is_own_name else text[each.start : each.end],
            )
            for each in in_text
        ]
        for text, in_text in zip(texts, found, strict=True)
    ]


def scenes_of(incident: Incident, texts: Sequence[str], *, are_addresses: bool = False) -> list[Found | None]:
    """The one place that each short text is about."""
    geoparser = _geoparser(incident, entities_for_scenes(area_of(tuple(incident.area)), texts))
    found = geoparser.find(texts, one_document=False, are_addresses=are_addresses)
    return [scene_of(in_text) for in_text in found]


def _with_one_spot(text: str, found: list[Found]) -> list[Found]:
    """A row's coordinates give way to the town before them if they lie in it, and else overrule it: "12 NNE Alton"."""
    for at, point in enumerate(found if " | " in text else []):
        if point.position and (towns := [each for each in found[:at] if each.entry.kind == Kind.TOWN]):
            is_inside = towns[-1].entry.id in {entry.id for entry in entries_at([point.position])[0]}
            return [each for each in found if each is not (point if is_inside else towns[-1])]
    return found


def _geoparser(incident: Incident, entities: Recogniser | None) -> Geoparser:
    return Geoparser(
        area_of(tuple(incident.area)),
        entities=entities,
        local_names=_local_names,
        incident_name=incident.name,
    )


def _local_names(texts: list[list[Word]]) -> LocalNames:
    """The admins' places whose names start like some run of these words. A country file is too large to load."""
    names: defaultdict[str, list[tuple[Entry, Naming]]] = defaultdict(list)
    if PlaceKey.objects.exists():
        heads = {head for words in texts for first in range(len(words)) for head in _heads(words, first)}
        keys = PlaceKey.objects.alias(head=Left("key", HEAD_LENGTH)).filter(head__in=heads)
        for found in keys.select_related("place").order_by("place"):
            names[found.key].append((entry_of(found.place), Naming(found.naming)))
    return dict(names)


def _heads(words: list[Word], first: int) -> list[str]:
    heads = [words[first].key]
    for word in words[first + 1 : first + HEAD_LENGTH]:
        if len(heads[-1]) >= HEAD_LENGTH or not word.is_joined:
            break
        heads.append(heads[-1] + word.key)
    return [head[:HEAD_LENGTH] for head in heads]

"""An item's place: from its position, else from its address or caption."""

from collections.abc import Sequence

from incidents.models import Incident
from media.models import Item, Source
from places.finding import scenes_of
from places.geoparsing.resolving import Found
from places.locating import locate, places_holding
from places.models import Place
from places.rows import rows_for


def place_items(incident: Incident, items: Sequence[Item]) -> None:
    """Set `place`, `place_ids` and, where only words tell, the position. Keeps what people set, and doesn't save."""
    for item in items:
        if item.position_source == Source.MACHINE:
            item.lat, item.lon, item.position_source = None, None, Source.UNKNOWN
    chosen = [item for item in items if item.place_source == Source.PERSON]
    others = [item for item in items if item.place_source != Source.PERSON]
    for item in others:
        item.place, item.place_ids, item.place_source = None, [], Source.UNKNOWN

    unplaced = [item for item in others if item.lat is None]
    scenes = [(item, scene) for item, scene in zip(unplaced, _scenes(incident, unplaced), strict=True) if scene]
    named = [(item, scene.entry) for item, scene in scenes if not scene.position]
    for item, scene in scenes:
        if scene.position:
            _suggest_position(item, *scene.position)
    _place_by_position(incident, others)

    rows = rows_for(entry for _, entry in named)
    for item, entry in named:
        item.place, item.place_source = rows[entry.id], Source.MACHINE
    _follow_place(incident, [(item, item.place) for item in (*chosen, *(item for item, _ in named)) if item.place])


def _scenes(incident: Incident, items: list[Item]) -> list[Found | None]:
    """The address says where it is, unless the caption names a town and the address does not."""
    by_address = scenes_of(incident, [item.address for item in items], are_addresses=True)
    by_caption = scenes_of(incident, [item.caption for item in items])
    return [
        max((scene for scene in pair if scene), key=lambda scene: scene.entry.kind.is_local, default=None)
        for pair in zip(by_address, by_caption, strict=True)
    ]


def _place_by_position(incident: Incident, items: list[Item]) -> None:
    for item, placement in zip(items, locate(incident, [_position(item) for item in items]), strict=True):
        if placement:
            item.place, item.place_ids, item.place_source = placement.place, placement.within, Source.MACHINE


def _follow_place(incident: Incident, pairs: list[tuple[Item, Place]]) -> None:
    """Derive the rest from a place that was named or chosen. A position adds finer places only if it agrees."""
    holding = places_holding([place for _, place in pairs])
    placements = locate(incident, [_position(item) for item, _ in pairs])
    for (item, place), within, placement in zip(pairs, holding, placements, strict=True):
        item.place_ids = list(placement.within if placement and place.id in placement.within else within)
        if item.lat is None and place.is_local:
            _suggest_position(item, place.lat, place.lon)


def _suggest_position(item: Item, lat: float, lon: float) -> None:
    if item.position_source != Source.PERSON:  # a person may have removed a wrong position
        item.lat, item.lon, item.position_source = lat, lon, Source.MACHINE


def _position(item: Item) -> tuple[float, float] | None:
    return None if item.lat is None or item.lon is None else (item.lat, item.lon)

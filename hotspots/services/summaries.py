"""What a sub-event shows of itself: its size, period, position, words and central items."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import numpy as np
from django.db.models import Count, Max, Min, Q, Window
from django.db.models.functions import RowNumber

from core.rows import update_rows
from hotspots.clustering.words import commonest_words
from hotspots.geometry import median_position, to_points
from hotspots.models import Anchor, Lattice, Member, SubEvent
from hotspots.online.centrality import most_central
from hotspots.online.layer import Layer
from hotspots.services.members import observations
from hotspots.services.weights import weigh
from language.stems import stem
from media.models import Item

SAMPLE = 100
TIMED = (Layer.COMPLETE, Layer.NO_POSITION)
SUMMARY = [
    "size", "subject", "labels", "central_ids", "place", "lat", "lon", "radius", "started_at", "last_at", "fades_at",
]  # fmt: skip

Sample = list[tuple[Member, Item]]


def summarise(incident_id: int, subevent_ids: set[int]) -> None:
    """Size and period are exact; the rest comes from a sample. One that has no members left is blanked."""
    reaches = dict(Lattice.objects.filter(incident=incident_id).values_list("layer", "seconds"))
    ids = sorted(subevent_ids)
    for start in range(0, len(ids), 200):
        subevents = {pk: SubEvent(pk=pk) for pk in ids[start : start + 200]}
        totals = Member.objects.filter(subevent__in=subevents).values_list("subevent")
        timed = Q(layer__in=TIMED)
        for pk, size, layer, first, last in totals.annotate(
            Count("pk"), Min("layer"), first=Min("seconds", filter=timed), last=Max("seconds", filter=timed)
        ):
            subevent = subevents[pk]
            subevent.size = size
            if first is not None:
                subevent.started_at, subevent.last_at = (datetime.fromtimestamp(at, UTC) for at in (first, last))
                subevent.fades_at = subevent.last_at + timedelta(seconds=reaches[layer])
        anchors = []
        for pk, sample in _samples(subevents).items():
            _describe(subevents[pk], sample)
            places = {place for member, item in sample if member.layer == Layer.COMPLETE for place in item.place_ids}
            anchors.append(Anchor(pk=pk, place_ids=sorted(places)))
        update_rows(list(subevents.values()), SUMMARY)
        update_rows(anchors, ["place_ids"])
        weigh(subevents)


def _samples(subevent_ids: Iterable[int]) -> dict[int, Sample]:
    """The same members whatever their order of arrival, complete ones first."""
    turn = Window(RowNumber(), partition_by="subevent", order_by=["layer", "rank"])
    chosen = Member.objects.filter(subevent__in=subevent_ids).annotate(turn=turn).filter(turn__lte=SAMPLE)
    members = Member.objects.filter(pk__in=list(chosen.values_list("pk", flat=True))).order_by("layer", "rank")
    items = Item.objects.only("caption", "lat", "lon", "place", "place_ids", "subject")
    by_id = items.in_bulk([member.item_id for member in members])
    samples = defaultdict(list)
    for member in members:
        if member.subevent_id and member.item_id in by_id:
            samples[member.subevent_id].append((member, by_id[member.item_id]))
    return samples


def _describe(subevent: SubEvent, sample: Sample) -> None:
    items = [item for _, item in sample]
    subevent.labels = commonest_words((item.caption for item in items), stem)
    subevent.subject_id = _commonest(item.subject_id for item in items)
    subevent.place_id = _commonest(item.place_id for item in items)
    subevent.central_ids = [items[row].pk for row in most_central(observations([member for member, _ in sample]))]
    if positions := [(item.lat, item.lon) for item in items if item.lat is not None]:
        lat, lon = np.array(positions).T
        subevent.lat, subevent.lon = centre = median_position(lat, lon)
        subevent.radius = float(np.quantile(np.linalg.norm(to_points(lat, lon) - to_points(*centre), axis=1), 0.9))


def _commonest(ids: Iterable[int | None]) -> int | None:
    return next((pk for pk, _ in Counter(filter(None, ids)).most_common(1)), None)

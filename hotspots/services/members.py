"""Items as members, and members as the method's observations."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.db.models import Q

from hotspots.geometry import to_points
from hotspots.models import Member
from hotspots.online.content import CHANNELS, WIDTH, sketch
from hotspots.online.layer import Layer
from hotspots.online.observations import Observations, fingerprint
from media.models import Item
from media.selectors import distinct_items, shown_items

OBSERVED = ["layer", "rank", "kind", "known_place", "x", "y", "z", "seconds", "sketch"]


def sync_members(incident_id: int, item_ids: list[int]) -> tuple[list[Member], list[Member], set[int]]:
    """Returns the members that left, those that arrived, and the sub-events that held any of the items.

    An item that moved does both.
    """
    stored = list(Member.objects.filter(Q(item__in=item_ids) | Q(item=None), incident=incident_id))
    current = {_state(member): member for member in _as_members(incident_id, item_ids)}
    left = [member for member in stored if current.pop(_state(member), None) is None]
    Member.objects.filter(pk__in=[member.pk for member in left]).delete()
    arrived = Member.objects.bulk_create(list(current.values()), batch_size=2000)
    return left, arrived, {member.subevent_id for member in stored if member.subevent_id}


def observations(members: Sequence[Member]) -> Observations:
    whole = np.array([(m.layer, m.kind, m.known_place, m.rank) for m in members], dtype=np.int64).reshape(-1, 4)
    at = np.array([(m.x, m.y, m.z, m.seconds) for m in members]).reshape(-1, 4)
    sketches = np.frombuffer(b"".join(m.sketch for m in members), np.int8).reshape(-1, CHANNELS, WIDTH)
    return Observations(whole[:, 0], at[:, :3], at[:, 3], sketches, *whole[:, 1:].T)


def _state(member: Member) -> tuple[object, ...]:
    return member.item_id, *(getattr(member, name) for name in OBSERVED)


def _as_members(incident_id: int, item_ids: list[int]) -> Iterator[Member]:
    items = distinct_items(shown_items(incident_id)).filter(pk__in=item_ids, status=Item.Status.READY)
    rows = items.values_list(
        "pk", "ref", "lat", "lon", "taken_at", "place", "subject__slug", "features__caption", "features__picture"
    )
    for pk, ref, lat, lon, taken_at, place, subject, *embeddings in rows.iterator(chunk_size=1000):
        has_position = lat is not None and lon is not None
        x, y, z = (0.0, 0.0, 0.0) if lat is None or lon is None else to_points(lat, lon).tolist()
        known_place = 0 if has_position else place or 0
        caption, picture = (None if vector is None else np.array(vector) for vector in embeddings)
        yield Member(
            item_id=pk,
            incident_id=incident_id,
            layer=Layer.of(has_position, taken_at is not None),
            rank=fingerprint(ref),
            kind=fingerprint(f"{subject} {known_place}") if subject else 0,
            known_place=known_place,
            x=x,
            y=y,
            z=z,
            seconds=taken_at.timestamp() if taken_at else 0.0,
            sketch=sketch(caption, picture, subject or "").tobytes(),
        )

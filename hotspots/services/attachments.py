"""Deciding, and deciding again, which sub-events the items with no position or no time belong to."""

import math
from copy import copy

from django.db.models import Q, QuerySet

from core.rows import update_rows
from hotspots.models import Anchor, Member
from hotspots.online.attaching import NONE, Profile, attach
from hotspots.online.layer import Layer
from hotspots.services.members import observations
from hotspots.services.regrouping import Changes

# The one coordinate by which each layer's members and the anchors near them are looked up.
AXES = {Layer.NO_TIME: "z", Layer.NO_POSITION: "seconds"}
LOOSE = (*AXES, Layer.NEITHER)
MOST_CANDIDATES = 300  # for an item with neither, which could belong to any
SETTLED = 200  # complete items, from which one more hardly moves a sub-event's profile
STEP = 0.02


def noticeably_changed(old: list[Anchor], new: list[Anchor], changed_items: int) -> list[Anchor]:
    """All but those of large sub-events that a few items left within the same step of size."""

    def steps(anchors: list[Anchor]) -> set[tuple[int, int]]:
        large = (anchor for anchor in anchors if anchor.size >= max(SETTLED, changed_items / STEP))
        return {(anchor.pk, int(math.log(anchor.size, 1 + STEP))) for anchor in large}

    settled = {pk for pk, _ in steps(old) & steps(new)}
    return [anchor for anchor in old + new if anchor.pk not in settled]


def near(incident_id: int, anchors: list[Anchor], most: int | None) -> list[Member]:
    """The incomplete members that a change to these anchors can affect, at most so many from each layer."""
    found: list[Member] = []
    for layer in LOOSE if anchors else ():
        members = Member.objects.filter(incident=incident_id, layer=layer)
        if axis := AXES.get(layer):
            low = min(getattr(anchor, f"{axis}_from") for anchor in anchors)
            high = max(getattr(anchor, f"{axis}_to") for anchor in anchors)
            members = members.filter(Q((f"{axis}__range", (low, high))))
        found += members.order_by(f"-{axis or 'rank'}")[:most]
    return found


def reattach(incident_id: int, members: list[Member], changes: Changes) -> tuple[list[Member], list[Member]]:
    """Returns the members that must leave their own layer's cells, and those that must enter them."""
    leaving, entering, moved = [], [], []
    for layer in LOOSE:
        some = [member for member in members if member.layer == layer]
        if not some:
            continue
        anchors = list(_candidates(incident_id, layer, some))
        profiles = [Profile.from_bytes(bytes(anchor.profile)) for anchor in anchors]
        choices = attach(observations(some), profiles, [set(anchor.place_ids) for anchor in anchors])
        for member, choice in zip(some, choices, strict=True):
            if member.cell_id and choice == NONE:
                continue
            if member.cell_id:
                leaving.append(copy(member))
            if choice == NONE:
                entering.append(member)
            subevent = None if choice == NONE else anchors[choice].pk
            if subevent != member.subevent_id:
                changes.subevents.update(filter(None, (subevent, member.subevent_id)))
                member.cell_id, member.subevent_id, member.is_attached = None, subevent, subevent is not None
                moved.append(member)
    update_rows(moved, ["cell", "subevent", "is_attached"])
    return leaving, entering


def _candidates(incident_id: int, layer: Layer, members: list[Member]) -> QuerySet[Anchor]:
    anchors = Anchor.objects.filter(incident=incident_id).order_by("-size", "seconds_from", "z_from")
    if layer not in AXES:
        return anchors[:MOST_CANDIDATES]
    axis = AXES[layer]
    along = [getattr(member, axis) for member in members]
    return anchors.filter(Q((f"{axis}_to__gte", min(along)), (f"{axis}_from__lte", max(along))))

"""Items laid out in metres and minutes from a fixed spot."""

from datetime import UTC, datetime, timedelta

import numpy as np

from core.jobs import announce
from hotspots.selectors.subevents import with_subevent
from media.events import ITEMS_CHANGED
from media.models import Features, Item
from media.selectors import shown_items
from tests.factories import make_item

NOON = datetime(2025, 10, 28, 12, tzinfo=UTC)


def embedding(topic, dimensions, chance):
    vector = np.random.default_rng(topic).normal(size=dimensions) + 0.5 * chance.normal(size=dimensions)
    return (vector / np.linalg.norm(vector)).tolist()


def scatter(incident, name, count, east=0, minutes=0, *, radius=40, span=60, says=None, shows=None, **fields):
    """Items around a spot, with their change announced. `east` or `minutes` of None leaves out position or time."""
    chance = np.random.default_rng(list(name.encode()))
    items = []
    for number in range(count):
        north, aside = chance.normal(0, radius, 2) / 111_000
        known = {} if east is None else {"lat": 1 + north, "lon": 30 + east / 111_000 + aside}
        if minutes is not None:
            known["taken_at"] = NOON + timedelta(minutes=minutes + chance.uniform(0, span))
        items.append(make_item(incident, ref=f"{name}-{number}", **known | fields))
        if says or shows:
            caption, picture = says and embedding(says, 384, chance), shows and embedding(shows, 768, chance)
            Features.objects.create(item=items[-1], caption=caption, picture=picture)
    changed(items)
    return items


def changed(items, **fields):
    if fields:
        Item.objects.filter(pk__in=[item.pk for item in items]).update(**fields)
    announce(ITEMS_CHANGED, items[0].incident_id, [item.pk for item in items])


def subevent_ids(items):
    found = with_subevent(shown_items(items[0].incident_id)).filter(pk__in=[item.pk for item in items])
    return set(found.values_list("subevent_id", flat=True))


def only_subevent(items):
    [subevent] = subevent_ids(items)
    assert subevent is not None
    return subevent


def partition(names, labels):
    """The groups as sets of names, whatever their numbers."""
    labels = list(labels)
    return {
        frozenset(n for n, other in zip(names, labels, strict=True) if other == label)
        for label in set(labels) - {None, -1}
    }

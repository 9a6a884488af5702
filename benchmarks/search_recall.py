"""Recall at 10 of text search and related photos against exact search, with and without filters."""

import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import numpy as np
import psycopg

from benchmarks.measuring import show
from benchmarks.two_sizes import size_options, two_sizes

TEXTS = [
    "boat on a road", "collapsed bridge", "people handing out water", "tree on a car", "house with no roof",
    "flooded street at night", "smoke over a town", "cracked dry earth", "helicopter rescue", "downed power lines",
    "mud covering a road", "crowd at a shelter", "dog on a roof", "burnt forest", "rubble of a building", "a red truck",
    "cars under water", "firefighters with a hose", "aerial view of a coast", "children walking", "a map", "sandbags",
    "rocks on a mountain road", "dead fish on a beach", "tents in a field", "a broken window", "an excavator",
    "storm clouds", "a man with a shovel", "a church",
]  # fmt: skip


def filters() -> Iterator[tuple[str, Any]]:
    from django.db.models import Count

    from benchmarks.seeding import DAYS, START
    from media.models import Item
    from media.selectors import ItemFilter

    def commonest(field: str) -> list[int]:
        counted = Item.objects.exclude(**{field: None}).values(field).annotate(items=Count("id")).order_by("-items")
        return [row[field] for row in counted]

    towns, subjects = commonest("place"), commonest("subject")
    yield "no filter", ItemFilter()
    yield "the busiest town", ItemFilter(places=towns[:1])
    yield "the tenth town", ItemFilter(places=towns[9:10])
    yield "the hundredth town", ItemFilter(places=towns[99:100])
    yield "the commonest subject", ItemFilter(subjects=subjects[:1])
    yield "the tenth subject", ItemFilter(subjects=subjects[9:10])
    yield "three towns and two subjects", ItemFilter(places=towns[:3], subjects=subjects[2:4])
    yield "the last three days", ItemFilter(since=START + timedelta(days=DAYS - 3))


def all_pictures() -> tuple[np.ndarray, np.ndarray]:
    from django.db import connection

    connection.ensure_connection()
    with psycopg.Cursor(connection.connection) as cursor:
        rows = cursor.execute("SELECT item_id, halfvec_send(picture) FROM media_features", binary=True)
        ids, vectors = zip(*rows, strict=True)
    return np.array(ids), np.frombuffer(b"".join(vector[4:] for vector in vectors), ">f2").reshape(-1, 768).astype("f4")


def measure(size: int) -> None:
    """Related photos are the nearest pictures, moved by votes that are counted exactly, so recall is the search's."""
    from pgvector import HalfVector

    from incidents.models import Incident
    from media.selectors import distinct_items, filter_items, shown_items
    from media.selectors.search import nearest_pictures
    from media.siglip import embed_texts

    ids, vectors = all_pictures()
    anchors = np.random.default_rng(0).choice(len(ids), len(TEXTS))
    texts = embed_texts(TEXTS).astype("f2").astype("f4")
    kinds = {"Text search": (texts, [0] * len(TEXTS)), "Related photos": (vectors[anchors], ids[anchors].tolist())}
    for name, wanted in filters():
        items = filter_items(distinct_items(shown_items(Incident.objects.get())), wanted)
        allowed = np.isin(ids, list(items.values_list("pk", flat=True)))
        for kind, (queries, own_ids) in kinds.items():
            recalls, start = [], time.perf_counter()
            for query, own, cosines in zip(queries, own_ids, queries @ vectors.T, strict=True):
                candidates = np.flatnonzero(allowed & (ids != own))
                exact = set(ids[candidates[np.argsort(-cosines[candidates])[:10]]].tolist())
                found = nearest_pictures(items.exclude(pk=own), HalfVector(query), 10, is_text=not own)
                recalls.append(len(exact & {pk for pk, _ in found}) / len(exact))
            each = 1000 * (time.perf_counter() - start) / len(queries)
            what = f"{kind} in {size:,} items, {name} ({allowed.sum():,} pictures, {each:.0f} ms)"
            show(what, float(np.mean(recalls)), goal="0.95 or more")


def main() -> None:
    with two_sizes(size_options(__doc__).parse_args()) as databases:
        for database in reversed(databases):
            with database:
                measure(database.size)


if __name__ == "__main__":
    main()

"""What alerts and updates cost in an import, and for one more item: python -m benchmarks.alert_scale [--items N]

The large incident has ten times the items of the small one in the same four days. Its messages are the salience
model's examples, each with three more words of Zipf-like frequencies.
"""

import argparse
import statistics
import time
import tomllib
from datetime import UTC, datetime, timedelta
from importlib.resources import files

import numpy as np

from benchmarks.empty_home import empty_home
from language.encoder import embed

ADDED, BATCH, WORDS = 30, 2000, 5000
START, LENGTH = datetime(2025, 9, 10, tzinfo=UTC), timedelta(days=4)
LETTERS = str.maketrans("0123456789", "bcdfghklmn")


def seed(size: int, texts: list[str], vectors: np.ndarray) -> tuple[int, list[int]]:
    """The incident's id, and its items' ids in order of time."""
    from incidents.models import Incident
    from media.models import Features, Item

    chance, incident = np.random.default_rng(0), Incident.objects.create(slug=f"of-{size}")
    odds = 1 / np.arange(3, WORDS + 3)
    examples, words = chance.integers(len(texts), size=size), chance.choice(WORDS, (size, 3), p=odds / odds.sum())
    ids: list[int] = []
    for rows in np.array_split(np.arange(size), size // BATCH + 1):
        items = Item.objects.bulk_create(
            Item(
                incident=incident,
                ref=str(row),
                kind=Item.Kind.MESSAGE,
                status=Item.Status.READY,
                caption=" ".join([texts[examples[row]], *(f"wa{word}".translate(LETTERS) for word in words[row])]),
                taken_at=START + LENGTH * (row / size),
            )
            for row in rows.tolist()
        )
        Features.objects.bulk_create(Features(item=item, caption=vectors[examples[int(item.ref)]]) for item in items)
        ids += [item.pk for item in items]
    return incident.pk, ids


def seconds_for(incident: int, ids: list[int]) -> float:
    """The stages in the order that the queue runs them."""
    from django.db import transaction

    from alerts import stages as alerts
    from briefings import stages as updates

    began = time.perf_counter()
    for start in range(0, len(ids), BATCH):
        for stage in (alerts.alert_urgent, alerts.tally, updates.read_items):
            transaction.atomic(stage)(incident, ids[start : start + BATCH])
    for last_stage in (alerts.detect, updates.decide):
        transaction.atomic(last_stage)(incident, [])
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    large = parser.parse_args().items
    examples = tomllib.loads(files("briefings.updates").joinpath("examples.toml").read_text(encoding="utf-8"))
    texts = examples["salient"] + examples["other"]
    with empty_home():
        from django.db import connection

        vectors = embed(texts)
        incidents = {size: seed(size + ADDED, texts, vectors) for size in (large // 10, large)}
        for size, (incident, ids) in incidents.items():
            connection.cursor().execute("ANALYZE")
            cpu = time.process_time()
            wall, cpu = seconds_for(incident, ids[:size]), time.process_time() - cpu
            print(
                f"importing {size:,}: {1000 * wall / size:.2f} ms an item, {1000 * cpu / size:.2f} in Python",
                flush=True,
            )
        connection.cursor().execute("VACUUM ANALYZE")
        # In turn, so that whatever else the machine does slows both alike.
        costs = [[seconds_for(pk, [ids[row]]) for pk, ids in incidents.values()] for row in range(-ADDED, 0)]
        small, big = (statistics.median(column) for column in zip(*costs, strict=True))
        print(f"one more item: {1000 * small:.0f} ms, then {1000 * big:.0f} ms, or {big / small:.2f} times")


if __name__ == "__main__":
    main()

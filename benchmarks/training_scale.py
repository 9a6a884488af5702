"""A whole retraining, from the database to the stored model, on 1,000 labels and on ten times as many."""

import argparse
import resource
import time
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from benchmarks.embeddings import embeddings_near, sample_embeddings
from benchmarks.empty_home import empty_home
from benchmarks.inputs import invented_messages
from benchmarks.measuring import show

SUBJECTS = ["flooding", "drought", "wildfire", "structure-fire", "building-damage", "fallen-trees", "landslide", ""]
MISLABELLED = 0.05


def add_labels(first: int, count: int, sample: np.ndarray) -> None:
    """A subject is one cluster of the sample's embeddings. Half of the pictures have a caption."""
    from incidents.models import Incident
    from media.models import Features, Item, Source
    from subjects.models import Subject

    chance, incident = np.random.default_rng(first), Incident.objects.get_or_create(slug="labelled")[0]
    subjects, rows = Subject.objects.in_bulk(field_name="slug"), chance.integers(len(sample), size=count)
    kinds = KMeans(len(SUBJECTS), random_state=0).fit_predict(sample)[rows]
    kinds = np.where(chance.random(count) < MISLABELLED, chance.permutation(kinds), kinds)
    items = []
    for number, (kind, text) in enumerate(zip(kinds, invented_messages(count), strict=True), first):
        subject = subjects.get(SUBJECTS[kind])
        item = Item(incident=incident, ref=str(number), kind=Item.Kind.PHOTO, status=Item.Status.READY, width=1)
        item.subject, item.subject_ids, item.subject_source = subject, [subject.pk] if subject else [], Source.PERSON
        item.caption = text if number % 2 else ""
        items.append(item)
    meanings = chance.normal(size=(len(SUBJECTS), 384))
    features = (
        Features(
            item=item,
            picture=picture,
            caption=(0.2 * meanings[kind] + chance.normal(size=384)) / 20 if item.caption else None,
            colours=chance.dirichlet(1 + (np.arange(12) == kind)).tolist(),
            locations=(chance.random(9) < 0.15).astype(int).tolist(),
        )
        for item, kind, picture in zip(
            Item.objects.bulk_create(items), kinds, embeddings_near(sample, rows, chance), strict=True
        )
    )
    Features.objects.bulk_create(features, batch_size=500)


def seconds_to_retrain() -> float:
    """Of CPU, as a worker has one thread."""
    from media.models import ClassifierVersion
    from media.retraining.running import retrain

    start = time.process_time()
    retrain(ClassifierVersion.objects.create(activate_when_ready=False))
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=int, default=10_000)
    parser.add_argument("--pictures", type=Path, help="A folder of real JPEGs to model the embeddings on.")
    options = parser.parse_args()
    sample, few = sample_embeddings(options.pictures), options.labels // 10
    with empty_home():
        from media.recognition.captions import read_captions

        read_captions(["Loading the parser is no part of either figure."])
        add_labels(0, few, sample)
        show(f"Retraining on {few:,} labels", small := seconds_to_retrain(), "s")
        add_labels(few, options.labels - few, sample)
        show(f"Retraining on {options.labels:,} labels", large := seconds_to_retrain(), "s")
    show("Ten times the labels take", large / small, "x", "12 or less")
    show("Peak memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9, "GB", "2 or less")


if __name__ == "__main__":
    main()

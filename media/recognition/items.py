"""Classifying a batch of items, pictures and messages alike."""

from collections.abc import Sequence

import numpy as np

from media import values
from media.models import Item, Source
from media.recognition.active import active_classifier
from media.recognition.captions import read_captions
from media.recognition.catalogue import Catalogue
from media.recognition.features import examples_of
from media.recognition.messages import judge_messages
from media.recognition.pictures import judge_pictures


def classify_items(items: Sequence[Item]) -> None:
    """Set the subjects, confidence and explanation of each item that no person has labelled. Nothing is saved."""
    items = [item for item in items if values.may_replace(item.subject_source, Source.MACHINE)]
    if not items:
        return
    version, classifier = active_classifier()
    catalogue = Catalogue(remembered=classifier.subjects)
    readings = read_captions([item.caption for item in items])
    examples = examples_of(items, readings, catalogue)
    has_picture = examples.picture.any(axis=1)
    pictures, messages = np.flatnonzero(has_picture), np.flatnonzero(~has_picture)
    texts = [items[row].caption for row in messages]
    verdicts = [
        *judge_pictures(examples[pictures], [readings[row] for row in pictures], catalogue, classifier, version),
        *judge_messages(texts, examples.caption[messages], [readings[row] for row in messages], catalogue),
    ]
    for row, verdict in zip([*pictures, *messages], verdicts, strict=True):
        verdict.apply(items[row], catalogue)

"""A message has no picture, so its subjects come from its words: first the tree's terms, then their meaning."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from language import encoder
from media.estimators.examples import NONE
from media.recognition.captions import Reading, is_stated
from media.recognition.catalogue import Catalogue
from media.recognition.verdicts import Verdict

STATED = 0.9  # the confidence in a subject that the message names
ALIKE = 0.55  # the least cosine to a description at which a message that names no subject is given one


def judge_messages(
    texts: Sequence[str], vectors: np.ndarray, readings: Sequence[Reading], catalogue: Catalogue
) -> Iterator[Verdict]:
    if not texts:
        return
    described = [
        (pk, description)
        for pk, descriptions in catalogue.descriptions.items()
        if pk not in catalogue.tree.further
        for description in descriptions
    ]
    likeness = vectors @ _embedded(tuple(description for _, description in described)).T
    for text, reading, cosines in zip(texts, readings, likeness, strict=True):
        (subject, description), cosine = described[cosines.argmax()], float(cosines.max())
        if stated := [pk for pk in reading.stated if pk in catalogue.subjects]:
            main = next((pk for pk in stated if pk not in catalogue.tree.further), NONE)
            further = [pk for pk in stated if pk != main]
            yield Verdict(main, further, STATED, {"basis": "words", "words": list(reading.stated.values())})
        elif subject == NONE or cosine < ALIKE or reading.is_guarded or not is_stated(text, (0, len(text))):
            yield Verdict(NONE, [], None, {"basis": "words"})
        else:
            yield Verdict(subject, [], min(cosine, STATED), {"basis": "meaning", "description": description})


@lru_cache(maxsize=1)
def _embedded(descriptions: tuple[str, ...]) -> np.ndarray:
    return encoder.embed(descriptions)

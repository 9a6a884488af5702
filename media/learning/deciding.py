"""From a classifier's opinion of a picture, and what its caption states, to the item's subjects."""

from dataclasses import dataclass

import numpy as np

from media.learning.examples import NONE, Examples, Tree

SURE = 0.4  # the least share at which a picture is given a subject
CAPTION_ODDS = 20.0  # how much likelier a caption is to state a subject when its picture shows it
CAPTION_SHARE = 0.05  # what a stated subject is granted even if the picture shows no sign of it
FURTHER_SHARE = 0.25


@dataclass(frozen=True)
class Decisions:
    main: np.ndarray  # (n,) classes; NONE when nothing is shown, or nothing is sure enough
    share: np.ndarray  # (n,) the belief in that outcome, before calibration
    further: np.ndarray  # (n, classes) whether the item has the subject as well
    shares: np.ndarray  # (n, classes)


def decide(shares: np.ndarray, examples: Examples, tree: Tree) -> Decisions:
    """`shares` is (n, classes), each row summing to 1 over the classes that may be main."""
    stated = examples.named & tree.may_be_main
    shares = np.where(stated, CAPTION_ODDS * np.maximum(shares, CAPTION_SHARE), shares)
    # The sender was there. Where the picture shows nothing else, it is taken to show what they say.
    shares[stated.any(axis=1), NONE] *= 0.25
    shares /= shares.sum(axis=1, keepdims=True)
    rows, best = np.arange(len(shares)), shares.argmax(axis=1)
    best[(shares[rows, best] < SURE) & ~stated[rows, best]] = NONE
    further = examples.named | ((shares >= FURTHER_SHARE) & (best != NONE)[:, None])
    further[rows, best] = further[:, NONE] = False
    return Decisions(tree.classes[best], shares[rows, best], further, shares)

"""From a classifier's opinion of a picture, and what its caption states, to the item's subjects."""

from dataclasses import dataclass

import numpy as np

from media.estimators.examples import NONE, Examples, Tree

SURE = 0.35  # the least share at which a picture is given a subject
CAPTION_ODDS = 10.0  # how much likelier a caption is to state a subject when its picture shows it
CAPTION_SHARE = 0.03  # what a stated subject is granted even if the picture shows no sign of it
NONE_DESPITE_CAPTION = 0.1
FURTHER_SHARE = 0.15
FURTHER_LEAD = 2.0  # logits by which a further subject's descriptions must beat the ordinary scenes'
ALARM_LEAD = 1.0  # and those of one that is never main must beat all others'


@dataclass(frozen=True)
class Decisions:
    main: np.ndarray  # (n,) classes; NONE when nothing is shown, or nothing is sure enough
    share: np.ndarray  # (n,) the belief in that outcome, before calibration
    further: np.ndarray  # (n, classes) whether the item has the subject as well
    shares: np.ndarray  # (n, classes)


def decide(shares: np.ndarray, examples: Examples, tree: Tree, untaught: np.ndarray | float = 1) -> Decisions:
    """`shares` is (n, classes), each row summing to 1.

    `untaught` falls from 1 to 0 for a class as labels teach what its captions mean, so no caption counts twice.
    """
    stated = examples.named & tree.may_be_main
    shares = _with_caption(_of_main_subjects(shares, tree), stated, untaught)
    rows, best = np.arange(len(shares)), shares.argmax(axis=1)
    best[(shares[rows, best] < SURE) & ~stated[rows, best]] = NONE
    further = examples.named | (_also_seen(shares, examples.described, tree) & (best != NONE)[:, None])
    further |= _alarms(examples.described, tree)
    further[rows, best] = further[:, NONE] = False
    return Decisions(tree.classes[best], shares[rows, best], further, shares)


def _of_main_subjects(shares: np.ndarray, tree: Tree) -> np.ndarray:
    """A subject may have been deleted, or made a further one, since it was learned."""
    kept = shares * tree.may_be_main
    kept[:, NONE] += shares[:, ~tree.may_be_main].sum(axis=1)
    return kept


def _with_caption(shares: np.ndarray, stated: np.ndarray, untaught: np.ndarray | float) -> np.ndarray:
    """The sender was there. Unless the picture clearly shows another subject, it is taken to show what they say."""
    say = stated * untaught
    shares = shares ** (1 - say) * (CAPTION_ODDS * np.maximum(shares, CAPTION_SHARE)) ** say
    shares[:, NONE] *= NONE_DESPITE_CAPTION ** say.max(axis=1)
    return shares / shares.sum(axis=1, keepdims=True)


def _also_seen(shares: np.ndarray, described: np.ndarray, tree: Tree) -> np.ndarray:
    return (shares >= FURTHER_SHARE) & (described - described[:, [NONE]] >= FURTHER_LEAD)


def _alarms(described: np.ndarray, tree: Tree) -> np.ndarray:
    return ~tree.may_be_main & (described - described[:, tree.may_be_main].max(axis=1, keepdims=True) >= ALARM_LEAD)

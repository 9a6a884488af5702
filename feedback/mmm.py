"""The Markov Model Mediator's affinities (Yang et al., equations 5 and 6), with visual similarity as their prior."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations

Pair = tuple[int, int]
Pattern = Mapping[int, int]  # one user's current votes, +1 or -1, on the photos shown for one anchor

PRIOR_WEIGHT = 2  # how many votes visual similarity is worth
LEAST_PRIOR, MOST_PRIOR = 0.25, 0.75


def positive_pairs(anchor: int, pattern: Pattern) -> set[Pair]:
    """Where equation 5's product is 1: every two of the anchor and the photos liked for it."""
    return set(permutations({anchor, *(photo for photo, vote in pattern.items() if vote > 0)}, 2))


def negative_pairs(anchor: int, pattern: Pattern) -> set[Pair]:
    """Two photos that are both unlike the anchor may still be like each other, so only its own pairs count."""
    return {pair for photo, vote in pattern.items() if vote < 0 for pair in ((anchor, photo), (photo, anchor))}


def count_pairs(patterns: Iterable[tuple[int, Pattern]]) -> tuple[Counter[Pair], Counter[Pair]]:
    """The sparse matrices AF+ and AF-."""
    positive, negative = Counter[Pair](), Counter[Pair]()
    for anchor, pattern in patterns:
        positive.update(positive_pairs(anchor, pattern))
        negative.update(negative_pairs(anchor, pattern))
    return positive, negative


def prior(cosine: float) -> float:
    return LEAST_PRIOR + (MOST_PRIOR - LEAST_PRIOR) * min(max(cosine, 0), 1)


def affinity(prior: float, positive: int, negative: int) -> float:
    """Between 0 and 1. It is the prior until someone votes, and nears the share of likes as votes come."""
    return (PRIOR_WEIGHT * prior + positive) / (PRIOR_WEIGHT + positive + negative)


def transition_row(affinities: list[float]) -> list[float]:
    """Equation 6."""
    total = sum(affinities)
    return [value / total for value in affinities]

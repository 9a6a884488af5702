"""Which of the new groups each old sub-event goes on as."""

from collections import Counter
from collections.abc import Container, Iterable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from hotspots.online.observations import NONE


def match(
    before: Iterable[int | None], groups: Iterable[int], ended: Container[int] = ()
) -> tuple[dict[int, int], dict[int, int]]:
    """From each item's old sub-event and new group: the sub-event that a group continues, so that most items keep
    theirs, and for each sub-event that none continues, the group that took most of its items.
    """
    overlaps = Counter((old, new) for old, new in zip(before, groups, strict=True) if old and new != NONE)
    if not overlaps:
        return {}, {}
    # In a tie, a sub-event that has ended stays so.
    continued = _pair_off({(old, new): count + 0.25 * (old not in ended) for (old, new), count in overlaps.items()})
    heirs = dict(sorted(overlaps, key=lambda pair: (overlaps[pair], pair)))
    taken = set(continued.values())
    return continued, {old: new for old, new in heirs.items() if old not in taken}


def _pair_off(weights: dict[tuple[int, int], float]) -> dict[int, int]:
    """The old for each new, with the greatest sum of weights."""
    olds, news = np.array(list(weights)).T
    olds, rows = np.unique(olds, return_inverse=True)
    graph = sparse.csr_array((np.array(list(weights.values())) + 1, (rows, news)))
    # The solver pairs every row and takes no zero, so each has a spare column, and all weights are raised by 1.
    spare = sparse.eye_array(len(olds))
    rows, columns = min_weight_full_bipartite_matching(sparse.hstack([graph, spare], format="csr"), maximize=True)
    paired = columns < graph.shape[1]
    return dict(zip(columns[paired].tolist(), olds[rows[paired]].tolist(), strict=True))

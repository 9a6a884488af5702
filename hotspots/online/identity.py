"""Which of the new groups each old sub-event goes on as."""

from collections import Counter
from collections.abc import Iterable

from hotspots.online.observations import NONE


def match(before: Iterable[int | None], groups: Iterable[int]) -> tuple[dict[int, int], dict[int, int]]:
    """From each item's old sub-event and new group: the sub-event that a group continues, largest overlap first,
    and for each sub-event that none continues, the group that took most of its items.
    """
    overlaps = Counter((old, new) for old, new in zip(before, groups, strict=True) if old and new != NONE)
    continued: dict[int, int] = {}
    heirs: dict[int, int] = {}
    taken = set()
    for old, new in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        heirs.setdefault(old, new)
        if new not in continued and old not in taken:
            continued[new] = old
            taken.add(old)
    return continued, {old: new for old, new in heirs.items() if old not in taken}

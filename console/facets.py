"""The choices that a list of items offers, each with its count."""

from dataclasses import dataclass

from console.forms.photos import KINDS
from media.selectors import Counts, ItemFilter
from places.models import Place
from subjects.models import Subject


@dataclass(frozen=True)
class Facets:
    kinds: list[tuple[str, int]]
    subjects: list[tuple[Subject, int]]
    places: list[tuple[Place, int]]


def facets_of(counts: Counts, wanted: ItemFilter) -> Facets:
    """Towns come before the areas around them, and the subject tree's branches show only once they are chosen."""
    kinds = {name: sum(counts.kinds.get(kind, 0) for kind in kinds or counts.kinds) for name, kinds in KINDS.items()}
    branches = {subject.parent_id for subject, _ in counts.subjects}.difference(wanted.subjects)
    return Facets(
        kinds=list(kinds.items()),
        subjects=sorted(
            (pair for pair in counts.subjects if pair[0].pk not in branches), key=lambda pair: pair[0].name
        ),
        places=sorted(counts.places, key=lambda pair: not pair[0].is_local),
    )

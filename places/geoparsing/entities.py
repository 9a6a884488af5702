"""spaCy's named entities, which settle the names that the gazetteer and the cues leave in doubt."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from language import parsing
from places.gazetteer.area import Area

if TYPE_CHECKING:
    from spacy.tokens import Doc

Entities = list[tuple[int, int, str]]  # start, end and label
Recogniser = Callable[[list[int]], list[Entities]]  # for the texts at these positions


def entities_of(doc: "Doc") -> Entities:
    return [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]


def entities_for_scenes(area: Area, texts: Sequence[str]) -> Recogniser | None:
    """Within an area they place no more messages rightly, so placing those never has to load spaCy."""

    def recognise(wanted: list[int]) -> list[Entities]:
        return [entities_of(doc) for doc in parsing.parse([texts[at] for at in wanted], parser=False, tagger=False)]

    return None if area.parts else recognise

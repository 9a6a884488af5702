"""The machine's word on one item."""

from dataclasses import dataclass
from typing import Any

from media.estimators.examples import NONE
from media.models import Item, Source
from media.recognition.catalogue import Catalogue


@dataclass(frozen=True)
class Verdict:
    main: int  # a subject's id, or NONE
    further: list[int]
    confidence: float | None
    explanation: dict[str, Any]

    def apply(self, item: Item, catalogue: Catalogue) -> None:
        item.subject = catalogue.subjects.get(self.main)
        item.subject_ids = [pk for pk in (self.main, *self.further) if pk != NONE]
        item.subject_source, item.confidence = Source.MACHINE, self.confidence
        item.explanation = {"path": catalogue.path(self.main), **self.explanation}

"""The parts that a briefing is laid out from. All their text is plain."""

from dataclasses import dataclass, field
from typing import ClassVar

from media.models import Item


@dataclass(frozen=True)
class Text:
    """Words, with their source in smaller print."""

    kind: ClassVar[str] = "text"
    text: str
    source: str = ""
    is_strong: bool = False


@dataclass(frozen=True)
class Table:
    kind: ClassVar[str] = "table"
    columns: dict[str, int]  # each heading, with its share of the width in twelfths
    rows: list[list[Text]]


@dataclass(frozen=True)
class Photo:
    item: Item
    title: str
    lines: list[str]
    is_confirmed: bool
    is_spare: bool = False  # offered to a manager who is choosing, and never printed

    @property
    def mark(self) -> str:
        return "Confirmed by a person" if self.is_confirmed else "Suggested match, not confirmed"


@dataclass(frozen=True)
class Gallery:
    kind: ClassVar[str] = "gallery"
    title: str
    lead: Text
    photos: list[Photo]


Block = Text | Table | Gallery


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Outline:
    title: str
    period: str
    banner: str
    footer: str
    opening: list[Text]
    sections: list[Section] = field(default_factory=list)

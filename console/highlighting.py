"""A passage cut into pieces, so that a template can mark some and escape them all."""

from collections.abc import Iterable
from typing import NamedTuple

from reports.models import Figure, Mention


class Piece(NamedTuple):
    text: str
    kind: str = ""  # "place", "subject", "figure", or empty for plain words


def pieces(text: str, mentions: Iterable[Mention], figures: Iterable[Figure] = ()) -> list[Piece]:
    """Where marks overlap, the earlier one is made whole, and the later one from where that ends."""
    marks = [(mention.start, mention.end, "place" if mention.place_id else "subject") for mention in mentions]
    return _cut(text, marks + [(figure.start, figure.end, "figure") for figure in figures])


def in_its_sentence(figure: Figure) -> list[Piece]:
    """The figure's quote, with its number marked."""
    text, quote = figure.passage.text if figure.passage else "", figure.quote
    at = text.rfind(quote, 0, figure.start + len(quote))
    return _cut(quote, [(figure.start - at, figure.end - at, "figure")] if at >= 0 else [])


def _cut(text: str, marks: list[tuple[int, int, str]]) -> list[Piece]:
    cut, done = [], 0
    for first, end, kind in sorted(marks, key=lambda mark: (mark[0], -mark[1])):
        start = max(first, done)
        if start < end:
            cut += [Piece(text[done:start]), Piece(text[start:end], kind)]
            done = end
    return [piece for piece in [*cut, Piece(text[done:])] if piece.text]

"""A passage cut into pieces, so that a template can mark some and escape them all."""

from collections.abc import Iterable
from typing import NamedTuple

from reports.models import Mention


class Piece(NamedTuple):
    text: str
    kind: str = ""  # "place", "subject", or empty for plain words


def pieces(text: str, mentions: Iterable[Mention]) -> list[Piece]:
    """Where mentions overlap, the earlier one is marked whole, and the later one from where that ends."""
    cut, done = [], 0
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        start = max(mention.start, done)
        if start < mention.end:
            cut += [
                Piece(text[done:start]),
                Piece(text[start : mention.end], "place" if mention.place_id else "subject"),
            ]
            done = mention.end
    return [piece for piece in [*cut, Piece(text[done:])] if piece.text]

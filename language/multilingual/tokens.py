"""Text in the form that the multilingual encoder takes."""

from dataclasses import dataclass

import numpy as np
from sentencepiece import SentencePieceProcessor

START, END, UNKNOWN = 0, 2, 3
MOST_TOKENS = 256
WINDOW = 40  # a sentence of fewer tokens may lean on the text before it, which fills it up to this many


@dataclass(frozen=True)
class Tokens:
    """The sentence's own tokens are `ids[first : first + len(offsets)]`."""

    ids: np.ndarray
    first: int
    offsets: np.ndarray  # (tokens, 2), in characters

    def within(self, start: int, end: int) -> np.ndarray:
        """Which of the sentence's tokens overlap these characters."""
        return np.flatnonzero((self.offsets[:, 0] < end) & (self.offsets[:, 1] > start))


def tokenise(pieces: SentencePieceProcessor, sentence: str, before: str = "") -> Tokens:
    own = pieces.encode(_calmed(sentence), out_type="offset_mapping")
    room = WINDOW - len(own["ids"])
    context = pieces.encode(_calmed(before[-10 * room :]))[-room:] if before and room > 0 else []
    lead = [START, *_renumbered(context), END] if context else [START]
    ids = np.array([*lead, *_renumbered(own["ids"][:MOST_TOKENS]), END])
    return Tokens(ids, len(lead), np.array(own["offsets"][:MOST_TOKENS], dtype=int).reshape(-1, 2))


def _calmed(text: str) -> str:
    """Words in capitals fall into single letters, which mean nothing to the model."""
    lowered = text.lower()
    is_shouted = 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))
    return lowered if is_shouted and len(lowered) == len(text) else text


def _renumbered(ids: list[int]) -> list[int]:
    """XLM-R's vocabulary is SentencePiece's, moved up by one."""
    return [piece + 1 if piece else UNKNOWN for piece in ids]

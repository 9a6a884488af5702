"""The sentences that could be updates."""

from language.sentences import sentences

LONGEST = 600  # characters; longer runs with no full stop are lists and menus
SHORT_MESSAGE = 400


def passage_sentences(text: str) -> list[tuple[int, str]]:
    """Each with its offset. What bars divide is a web page's menu, which is judged as a whole."""
    found = [(start, text[start:end].rstrip()) for start, end in sentences(text, at_bars=False)]
    return [(start, sentence) for start, sentence in found if len(sentence) <= LONGEST and len(sentence.split()) > 2]


def message_sentences(caption: str) -> list[tuple[int, str]]:
    """A short message stays whole: its parts lean on each other, and its embedding is already stored."""
    return [(0, caption)] if len(caption) <= SHORT_MESSAGE else passage_sentences(caption)

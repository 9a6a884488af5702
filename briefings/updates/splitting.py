"""The sentences that could be updates."""

from language.sentences import sentences

LONGEST = 600  # characters; longer runs with no full stop are lists and menus
SHORT_MESSAGE = 400


def passage_sentences(text: str, longest: int | None = LONGEST) -> list[tuple[int, str]]:
    """Each with its offset. What bars divide is a web page's menu, which is judged as a whole."""
    return [(start, text[start:end].rstrip()) for start, end in sentences(text, longest, at_bars=False)]


def message_sentences(caption: str) -> list[tuple[int, str]]:
    """A short message stays whole: its parts lean on each other, and its embedding is already stored."""
    if len(caption) <= SHORT_MESSAGE:
        return [(0, caption)]
    return [
        (start, text)
        for start, text in passage_sentences(caption, None)
        if len(text) <= LONGEST and len(text.split()) > 2
    ]

"""Which language a report is in."""

import re

from reports.extraction.document import Block

# Words that are common in English reports, terse ones too, and are not words of its neighbours.
_ENGLISH = {"the", "and", "of", "to", "were", "with", "have", "has", "been", "from", "that", "are", "this"}
_ENGLISH |= {"by", "at", "for", "people", "dead", "deaths", "killed", "injured", "missing", "homes", "houses"}
_ENGLISH |= {"damaged", "destroyed", "flooding", "flooded", "closed", "road", "roads", "water", "reported"}
_SAMPLE = 3000  # characters
_FEWEST_LETTERS = 25  # less is too little to tell


def language_of(blocks: list[Block]) -> str:
    """The ISO 639-1 code. A bilingual report counts as English when about a third of it is."""
    words = [word for block in blocks for word in re.findall(r"[^\W\d_]+", block.text)]
    if sum(word.lower() in _ENGLISH for word in words) >= 0.06 * len(words):
        return "en"
    # Names say nothing of the language around them.
    sample = " ".join(word for word in words if not word.istitle())[:_SAMPLE].lower()
    if len(sample) < _FEWEST_LETTERS and sample.isascii():
        return "en"
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    # Not kept loaded: it is seldom needed, and takes 100 MB.
    return LanguageIdentifier.from_model_file(MODEL_FILE).classify(sample)[0]

"""The notation in which admins write a subject's terms. It follows a search box's."""

import re
from dataclasses import dataclass

from core.errors import Refused
from language.languages import ENGLISH
from language.stems import WORD, stem

HELP = (
    "One term a line. Its words may come in any order and form, so `roof torn off` finds “tore off two roofs”. "
    'Quotes keep words together, as in `"power line" down`. A slash means or: `road/bridge collapsed`. '
    'A minus starts an exception: `-"flood of"`.'
)
MOST_PARTS = 8
# Left out of a term unless quoted, so that "river burst its banks" also finds "rivers have burst their banks".
FILLERS = {
    "en": "a an the its their is are was were be been has have had and or of to by in on with",
    "es": "el la los las un una su sus se es son fue fueron está están ha han y o de del a al por en con",
    "fr": "le la les un une des son sa ses leur se est sont été a ont et ou de du à au aux par en dans sur avec",
    "pt": "o a os as um uma seu sua se é são foi foram está estão e ou de do da dos das ao por em no na com",
}
PART = re.compile(r'(?:"[^"]*"|[^\s"])+')
CHOICE = re.compile(r'"[^"]*"|[^/"]+')

Phrase = tuple[str, ...]  # stems that stand side by side


@dataclass(frozen=True)
class Term:
    """Found when one phrase of each part is.

    An exception of one phrase cancels every match that uses a word of it. A longer one cancels those that it takes in.
    """

    parts: tuple[frozenset[Phrase], ...]
    is_exception: bool = False


def parse_term(text: str, language: str = ENGLISH) -> Term:
    """Raises `Refused` with what is wrong, in words for an admin."""
    plain = re.sub(r"\s*/\s*", "/", re.sub("[“”„]", '"', text.strip()))
    if plain.count('"') % 2:
        raise Refused(f"The term `{text}` opens a quote and does not close it.", field="terms")
    parts = [
        choices
        for part in PART.findall(plain)
        if part.lower() not in FILLERS[language].split()
        and (choices := frozenset(filter(None, (phrase(choice, language) for choice in CHOICE.findall(part)))))
    ]
    if not parts:
        raise Refused(f"The term `{text}` has no word to look for.", field="terms")
    if len(parts) > MOST_PARTS:
        raise Refused(f"The term `{text}` has more than {MOST_PARTS} parts. Give each term a line.", field="terms")
    return Term(tuple(parts), is_exception=plain.startswith(("-", "–", "−")))


def phrase(text: str, language: str = ENGLISH) -> Phrase:
    return tuple(stem(word, language) for word in WORD.findall(text))

"""Telling the disaster that a text is about from others that it mentions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from language.numerals import NUMERALS
from language.reader.network import Span
from language.reader.reading import Reading, Stance, read
from language.sentences import sentences

_STORM = re.compile(
    r"\b((?i:hurricane|typhoon|c[yi]cl[oó]ne?|storm|depression|huracán|tifón|tormenta|ouragan|typhon|tempête|furacão"
    r"|tufão|tempestade))s?(?: tropicale?)? [\"“«]?([A-ZÀ-Ý][^\W\d]{2,})"
)
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d]|[,.]\d)")
_MONTH = "|".join(numerals.months for numerals in NUMERALS.values())
_DAY_BEFORE = re.compile(rf"(?:\d (?:de )?(?:{_MONTH})(?: de|,)?|(?:{_MONTH}) \d\d?,?) $", re.I)
_HAZARD = re.compile(
    r"hurric|hurac|ouragan|furac|typho|c[yi]cl[oó]n|storm|torment|temp[eê][ts]|tornad|flood|ino?u?nda|enchente|\brain"
    r"|lluvia|pluie|chuva|slide|quake|sismo|séisme|terremoto|tsunami|fires?\b|inc[eê]ndi|erup|volc",
    re.I,
)
_MOST_NAMES = 8


@dataclass(frozen=True)
class Disaster:
    """What a text is about. An empty field rules nothing out."""

    first_year: int | None = None
    storms: frozenset[str] = frozenset()
    is_natural: bool = False  # so the tolls of violence and disease are not its own

    @classmethod
    def of(cls, title: str, texts: Sequence[str], first_year: int | None = None) -> "Disaster":
        """`first_year` is the earliest in which it can have begun. Without one, the text's own dates tell."""
        body = "\n".join(texts)
        opening = "\n".join([title, *(text[slice(*next(sentences(text)))] for text in texts[:2])])
        names = _storm_names(f"{title}\n{body}")
        uses = Counter(word for word in re.findall(r"\w+", f"{title} {body}".lower()) if word in names)
        storms = {name for name in names if name in title.lower()}
        storms = storms or {name for name in uses if 2 * uses[name] > max(uses.values()) > 1} or set(names[:1])
        is_natural = bool(_HAZARD.search(title)) or (len(_HAZARD.findall(body)) > 1 and not _is_man_made(title))
        return cls(first_year or _first_year(title, opening, body), frozenset(storms), is_natural)

    def stance(self, reading: Reading, span: Span) -> Stance:
        """As `Reading.stance`, but a year or storm that the span is tied to decides whether it is earlier."""
        stance = reading.stance(span)
        is_own = self.is_named(reading, span)
        if is_own is False and stance in (Stance.STATED, Stance.SUPERSEDED, Stance.ENDED):
            return Stance.EARLIER
        return Stance.STATED if is_own and stance is Stance.EARLIER else stance

    def is_named(self, reading: Reading, span: Span) -> bool | None:
        """Whether the year or storm that the sentence ties the span to is this one's; None if there is neither."""
        text = reading.sentence
        years = [int(year[0]) for year in _YEAR.finditer(text) if _dates(reading, span, year.span())]
        storms = {storm[2].lower() for storm in _STORM.finditer(text) if _dates(reading, span, storm.span(2))}
        if years and self.first_year and max(years) < self.first_year:
            return False
        if storms and self.storms:
            return bool(storms & self.storms)
        return True if years and self.first_year else None

    def is_cause(self, reading: Reading, span: Span) -> bool:
        """False for a count that the sentence puts down to violence or disease alongside a natural disaster."""
        return not self.is_natural or reading.judgement.likeliest("cause", span) == "disaster"

    def is_mentioned(self, text: str) -> bool:
        """Whether the text names its storm or, for a disaster with no name, any natural hazard."""
        return any(name in text.lower() for name in self.storms) if self.storms else bool(_HAZARD.search(text))

    def is_other(self, heading: str) -> bool:
        """Whether a heading names only other storms, or only earlier years."""
        names, years = _storm_names(heading), [int(year) for year in _YEAR.findall(heading)]
        if self.storms and any(name in heading.lower() for name in self.storms):
            return False
        return bool(names and self.storms) or bool(years and self.first_year and max(years) < self.first_year)


def _dates(reading: Reading, span: Span, words: Span) -> bool:
    return words != span and reading.judgement.tie("when", span, words) > 0


def _storm_names(text: str) -> list[str]:
    """In order. The network tells "Storm Vera" from "Storm Impacts"."""
    candidates = {found[2].lower(): f"{found[1].title()} {found[2].title()}" for found in _STORM.finditer(text)}
    return [name for name, phrase in list(candidates.items())[: 4 * _MOST_NAMES] if _is_a_storm(phrase)]


def _is_a_storm(phrase: str) -> bool:
    gap = phrase.index(" ")
    return _dates(read(phrase), (0, gap), (gap + 1, len(phrase)))


def _under(heading: str) -> tuple[Reading, Span]:
    """What a heading makes of a toll that follows it."""
    return read("12 people died.", "en", heading), (0, 2)


def _is_man_made(title: str) -> bool:
    reading, span = _under(title)
    return reading.judgement.likeliest("cause", span) != "disaster"


def _first_year(title: str, opening: str, body: str) -> int | None:
    """The title's year, else the latest that is given with its day, else the opening's.

    News of the day does not give its year, so where there is none of these, every year named is an earlier one.
    """
    named = min(map(int, _YEAR.findall(title)), default=None) or max(_dated(body), default=None)
    named = named or max(map(int, _YEAR.findall(opening)), default=None)
    return named or max((int(year) + 1 for year in _YEAR.findall(body)), default=None)


def _dated(text: str) -> Iterator[int]:
    for year in _YEAR.finditer(text):
        if _DAY_BEFORE.search(text, max(0, year.start() - 25), year.start()):
            yield int(year[0])

"""What one sentence says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from statistics import fmean

from language.measures import Measure, OwnMeasure
from language.numbers import Number, find_numbers
from language.reader.cues import CASUALTIES, CUES
from language.reader.network import Judgement, Span
from language.reader.wordings import occurrences

_MEASURES = {measure.value.removeprefix("homes-"): measure for measure in Measure} | {"evacuated": Measure.DISPLACED}
_NAME = re.compile(r"(?<![\w'’])[A-ZÀ-Ý][\w'’-]+")
_CLOSE = 1.5  # in log odds
LEAST_CHANCE = 0.35  # of a measure; up to a half it is a doubt worth showing
LEAST_CHANCE_OF_ONE = 0.8  # that an article counts somebody


class Stance(StrEnum):
    STATED = "stated"
    DENIED = "denied"
    FORECAST = "forecast"  # also a warning, a plan or a capacity
    EARLIER = "earlier"  # of an earlier disaster
    SUPERSEDED = "superseded"  # what was said before: "up from 12"
    ENDED = "ended"  # lifted, reopened, put out, found, gone home
    UNCLAIMED = "unclaimed"  # advice, a question, "a damage assessment"


class Extent(StrEnum):
    PLAIN = "plain"
    OVERALL = "overall"  # "nationwide", "bringing the total to"
    REGIONAL = "regional"  # of several countries
    PART = "part"  # of a group, a day or a relief activity


@dataclass(frozen=True)
class Counted:
    """A number and one thing that it counts. People "displaced to shelters" are two of these."""

    number: Number
    measure: str  # a `Measure`, or the key of an `OwnMeasure`
    stance: Stance
    extent: Extent
    in_families: bool = False
    certainty: float = 1  # that it counts this, with this stance, extent and cause
    is_worded: bool = True  # a usual word for the measure stands in the sentence, or in the one before

    @property
    def span(self) -> Span:
        return self.number.start, self.number.end


class Reading:
    """Spans are characters of `sentence`. The network runs once, when it is first needed."""

    def __init__(self, sentence: str, language: str, before: str) -> None:
        self.sentence, self.language, self.before = sentence, language, before

    @cached_property
    def judgement(self) -> Judgement:
        return Judgement(self.sentence, self.before)

    def stance(self, span: Span) -> Stance:
        """By the sentence's words alone. `Disaster.stance` also knows which year and storm are the present ones."""
        return Stance(self.judgement.likeliest("stance", span))

    def extent(self, span: Span) -> Extent:
        return Extent(self.judgement.likeliest("extent", span))

    def is_at(self, span: Span, place: Span) -> bool:
        """Whether the sentence puts the span in that place, which a dateline or a spokesman's town does not."""
        return self.judgement.tie("where", span, place) > 0

    def names(self) -> list[Span]:
        """The words with a capital, any of which may be a place that the gazetteer lacks."""
        return [name.span() for name in _NAME.finditer(self.sentence)]

    def counts(self, own: Sequence[OwnMeasure] = ()) -> list[Counted]:
        """The numbers that count a measure, whatever their stance, in order."""
        numbers = find_numbers(self.sentence, self.language, articles=True)
        found = [counted for number in numbers for counted in self._built_in(number)]
        plain = [number for number in numbers if not number.is_article]
        for measure in own if plain else ():
            worded = {number for words in occurrences(self.sentence, measure) for number in self._worded(plain, words)}
            found += [self.counted(number, measure.key) for number in worded]
        return sorted(found, key=lambda counted: counted.span)

    def counted(self, number: Number, measure: str, chance: float = 1) -> Counted:
        """The account of a number that is known to count `measure`."""
        span = number.start, number.end
        stance = self.stance(span)
        is_of_people = isinstance(measure, Measure) and not measure.counts_homes
        in_families = is_of_people and self.judgement.likeliest("unit", span) == "fam"
        certainty = min(chance, self.judgement.chances("stance", span)[stance]) * self._sureness_of_scope(span)
        is_worded = not isinstance(measure, Measure) or bool(CUES[measure].search(f"{self.before} {self.sentence}"))
        return Counted(number, measure, stance, self.extent(span), in_families, certainty, is_worded)

    def _built_in(self, number: Number) -> Iterator[Counted]:
        chances = self.judgement.chances("counted", (number.start, number.end)) if number.is_whole else {}
        by_word = {word: sum(chances[name] for name in chances if word in name.split()) for word in _MEASURES}
        for measure in CASUALTIES if number.is_article else Measure:
            chance = sum(by_word[word] for word, meant in _MEASURES.items() if meant is measure)
            if chance >= (LEAST_CHANCE_OF_ONE if number.is_article else LEAST_CHANCE):
                yield self.counted(number, measure, chance)

    def _sureness_of_scope(self, span: Span) -> float:
        """How sure it is either way that this is all of the disaster's count."""
        extents, causes = (self.judgement.chances(head, span) for head in ("extent", "cause"))
        chance = (extents[Extent.PLAIN] + extents[Extent.OVERALL]) * causes["disaster"]
        return max(chance, 1 - chance)

    def _worded(self, numbers: Sequence[Number], wording: list[list[Span]]) -> list[Number]:
        """The number that the words belong to most, and any that comes close, as in "5 cases here and 7 there"."""
        odds = [
            fmean(max(self.judgement.tie("what", (number.start, number.end), at) for at in word) for word in wording)
            for number in numbers
        ]
        return [number for number, own in zip(numbers, odds, strict=True) if own > max(0, max(odds) - _CLOSE)]


@lru_cache(maxsize=1000)  # a report's figures and its claims ask about the same sentences
def read(sentence: str, language: str = "en", before: str = "") -> Reading:
    """`before` is the sentence or heading before it, on which a short one may lean."""
    return Reading(sentence, language, before)

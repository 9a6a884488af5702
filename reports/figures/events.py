"""Telling the disaster that a report is about from others that it mentions."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from reports.figures.wording import pattern

_STORM = re.compile(r"\b(?i:hurricane|typhoon|cyclone|storm|depression)s? ([A-Z][A-Za-z]{2,})")
_NOT_NAMES = {"warning", "watch", "surge", "season", "center", "centre", "response", "force", "the", "and", "update"}
_HAZARDS = {
    "weather": pattern(r"hurricane|typhoon|cyclone|storm|tornado|flood|\brain|landslide|mudslide|monsoon"),
    "earthquake": pattern(r"quake|tsunami|aftershock|tremor"),
    "fire": pattern(r"\b(?:wild|bush)?fires?\b|blaze"),
    "eruption": pattern(r"erupti|volcan"),
    "violence": pattern(
        r"violence|\bgangs?\b|\barmed\b|conflict|clashes|attacks?\b|insecurity|kidnap|massacre|fighting"
    ),
    "disease": pattern(
        r"cholera|covid|dengue|measles|diphtheria|malaria|ebola|leptospir|outbreak|epidemic|suspected cases"
    ),
}
_NATURAL = ("weather", "earthquake", "fire", "eruption")
_YEAR = re.compile(r"(?<![\d,.])((?:19|20)\d\d)(?![\d,]\d| (?:people|persons|homes|houses|families|deaths|dead)\b)")
_BEFORE_THIS = pattern(
    r"\b(?:last (?:year|season|decade)|(?:years?|decades?) (?:ago|earlier)|pre-?existing|already (?:\w+ )?displaced"
    r"|previous(?:ly)? (?:displaced|year|disaster|storm|season)|(?:even|already)\b.{0,80}\b(?:before|prior to) the"
    r"|(?:each|every|per|a) year|annually|on average|(?:start|beginning) of (?:the year|20\d\d))\b|^(?:before|prior to) the"
)


@dataclass(frozen=True)
class Event:
    """What a report is about. An empty field rules nothing out."""

    storm: str = ""
    hazard: str = ""
    first_year: int = 0

    @classmethod
    def of(cls, title: str, texts: Sequence[str], year: int | None) -> "Event":
        """`year` is the earliest in which the disaster can have begun, if that is known."""
        body = "\n".join(texts)
        named = _storms(title) or [name for name, _ in Counter(_storms(body)).most_common(1)]
        votes = {kind: len(words.findall(body)) + 10 * len(words.findall(title)) for kind, words in _HAZARDS.items()}
        # Violence and disease are the backdrop of many a disaster, and take many words even then.
        natural = max(_NATURAL, key=votes.__getitem__)
        hazard = natural if votes[natural] > 1 else max(votes, key=votes.__getitem__)
        latest = max((int(found) for found in _YEAR.findall(title)), default=0)
        return cls(named[0] if named else "", hazard if votes[hazard] else "", year or latest)

    def is_other(self, text: str) -> bool | None:
        """Whether `text` speaks of another event; None if it does not say."""
        storms = _storms(text)
        if self.storm and self.storm in [*storms, *re.findall(r"[a-z]+", text.lower())]:
            if len(set(storms) - {self.storm}) == 0 and not _BEFORE_THIS.search(text):
                return bool(_HAZARDS["disease"].search(text)) and self.hazard != "disease"
            return True
        years = [int(year) for year in _YEAR.findall(text)]
        if (storms and self.storm) or _BEFORE_THIS.search(text) or (years and max(years) < self.first_year):
            return True
        kinds = {kind for kind, words in _HAZARDS.items() if words.search(text)}
        if not self.hazard or not kinds:
            return None
        # One natural hazard brings on another, as a quake does landslides, so only these are told apart.
        apart = kinds & {"violence", "disease", "earthquake"} - {self.hazard}
        return bool(apart) and (self.hazard not in kinds or "disease" in apart)


def _storms(text: str) -> list[str]:
    return [name.lower() for name in _STORM.findall(text) if name.lower() not in _NOT_NAMES]

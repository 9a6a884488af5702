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
        r"violence|\bgangs?\b|\barmed\b|conflict|clashes|(?<!heart )attacks?\b|(?<!food )insecurity|kidnap|massacre"
        r"|(?<!fire)(?<!fire-)fighting"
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
    r"|(?:each|every|per|a) year|annually|on average|(?:start|beginning) of (?:the year|20\d\d))\b"
    r"|^(?:before|prior to) (?!.*(?:evacu|shelter))|^since (?-i:[A-Z])\w+, which"
)
_CRISIS = pattern(r"hunger|famine|food insecur|(?:protracted|existing|ongoing|deep|complex) (?:\w+ )?crisis")
_COMPARES = pattern(
    r";|\b(?:compared|than (?:in|during|the)|since|whereas|while|unlike|where|in which|still recovering|adding to"
    r"|on top of|in addition to|compound\w+|exacerbat\w+)\b"
)
_BLAMES = pattern(r"\b(?:by|due to|because of|linked to|related to|result of|from|fleeing) (?:[\w-]+ ){0,3}$")


@dataclass(frozen=True)
class Event:
    """What a report is about. An empty field rules nothing out."""

    storm: str = ""
    hazard: str = ""
    first_year: int = 0
    has_backdrop: bool = False  # of violence or hunger, with figures of their own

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
        has_backdrop = hazard in _NATURAL and bool(votes[hazard] and (votes["violence"] or _CRISIS.search(body)))
        return cls(named[0] if named else "", hazard if votes[hazard] else "", year or latest, has_backdrop)

    def is_other_at(self, sentence: str, position: int) -> bool | None:
        """`is_other` for the figure at `position`. A sentence on two events gives each the figures on its side."""
        cuts = [cut.start() for cut in _COMPARES.finditer(sentence)]
        start = max((cut for cut in cuts if cut < position), default=0)
        end = min((cut for cut in cuts if cut > position), default=len(sentence))
        cause = _HAZARDS["violence"].search(sentence, position, min(end, position + 80))
        if cause and self.hazard in _NATURAL and _BLAMES.search(sentence, position, cause.start()):
            return True
        verdict = self.is_other(sentence[start:end])
        if verdict is None and start:
            # What a disaster is said to come on top of is not its own doing, nor plainly another's.
            return self.is_other(sentence[:end]) or None
        return verdict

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

"""The place that a paragraph is about at each point, for sentences that name none."""

import re
from dataclasses import dataclass

from reports.statements.backdrop import is_about_the_response
from reports.statements.parts import NamedPlace, narrowest
from reports.statements.sentences import Sentence
from reports.statements.sites import Site

REGION = r"(?:county|counties|parish|department|province|region|state|governorate|prefecture)"
SAME_REGION = re.compile(rf"\b(?:(?:the|this|these) {REGION}s?\b(?! of\b)(?! \w+s\b)|{REGION}[ -]?wide\b)")
SAME_TOWN = re.compile(r"\b(?:the|this|that) (?:city|town|village|commune|municipality|community|capital)\b(?! of\b)")
EVERYWHERE = re.compile(
    r"\b(?:elsewhere|nation[ -]?wide|country[ -]?wide|nationally|the (?:country|nation)|in total|overall|"
    r"other (?:areas|parts|towns|places|regions)|(?:all|several|many|\w+) (?:departments|provinces|states|counties))\b"
)
WEATHER = re.compile(
    r"\d ?(?:mph|km/?h|kph|knots|kt|mb|hpa|mm|inches)\b|\b(?:gusts?|rainfall|storm total|landfall|hail)\b"
)
HARM = re.compile(r"\b(?:damag|destr|devastat|hardest|worst|brunt|tornado|microburst|downburst)")

# How many sentences with nothing to claim a place stays the topic for.
FRONTED, WITH_CLAIM, IN_PASSING = 5, 2, 1


@dataclass
class Topic:
    towns: tuple[NamedPlace, ...] = ()
    regions: tuple[NamedPlace, ...] = ()
    towns_reach: int = 0
    regions_reach: int = 0
    is_about_regions: bool = False  # they open a sentence or stand alone in a claim, and are not named in passing
    is_lost: bool = False  # the text has moved to somewhere that is unknown or too wide, so even a heading fails

    def places_for(self, clause: str) -> tuple[NamedPlace, ...]:
        if SAME_REGION.search(clause):
            return self.regions
        if self.towns_reach > 0 or (self.towns and SAME_TOWN.search(clause)):
            return self.towns
        return self.regions if self.regions_reach > 0 else ()

    def move_on(self, sentence: Sentence, sites: list[Site], claimed: list[Site], *, was_used: bool) -> None:
        """Take in a sentence. `claimed` are the sites that it gave a subject; `was_used` if it gave this topic one."""
        self.towns_reach = max(self.towns_reach, WITH_CLAIM) if was_used and self.towns_reach else self.towns_reach - 1
        self.towns_reach, self.regions_reach = max(self.towns_reach, 0), self.regions_reach - 1
        is_weather = not claimed and bool(WEATHER.search(sentence.text)) and not HARM.search(sentence.text)
        if widens(sentence.text):
            self.towns_reach = 0
        if EVERYWHERE.search(sentence.text):
            self.regions_reach = 0
        if not sites:
            return
        fronted = [site for site in sites if site.is_fronted]
        regions = narrowest([place for site in sites for place in site.places if not place.is_local])
        if regions:
            self.regions = regions
            is_frame = any(not site.is_local and site.places for site in fronted)
            is_only_one = len(regions) == 1 and bool(claimed) and not any(site.partial for site in sites)
            self.is_about_regions = is_frame or is_only_one
            self.regions_reach = 1000 if is_frame else 0 if is_weather or any(s.is_local for s in sites) else 1
        local = [site for site in fronted if site.is_local] or [site for site in claimed or sites if site.is_local]
        if not local:
            self.towns_reach = 0
            self.is_lost = not regions
            return
        self.towns = narrowest([place for place in local[-1].places if place.is_local])
        self.is_lost = False
        if local[-1].is_fronted:
            self.towns_reach = FRONTED
        elif (
            is_weather
            or local[-1].is_base
            or is_about_the_response(sentence)
            or len({site.places for site in local}) > 1
        ):
            self.towns_reach = 0
        else:
            self.towns_reach = WITH_CLAIM if claimed else IN_PASSING + 1


def widens(text: str) -> bool:
    """Whether the words speak of more than a town: "across the county", "elsewhere"."""
    return bool(SAME_REGION.search(text) or EVERYWHERE.search(text))

"""Statements in a paragraph, heading or list item."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reports.statements.backdrop import are_together, is_about_the_response, is_backdrop
from reports.statements.pairing import sites_after, sites_before, sites_in_clause
from reports.statements.parts import Basis, NamedPlace, Stance, Statement, narrowest
from reports.statements.recall import Present, continues, recalls
from reports.statements.sentences import Happening, Sentence
from reports.statements.sites import Site, names_a_spot, sites_of
from reports.statements.stances import stance_of
from reports.statements.topics import EVERYWHERE, SAME_REGION, Topic, widens

# A sentence that only says where the subject before it was: "The hardest hit towns were A and B."
SAYS_WHERE = re.compile(
    r"\b(?:(?:hardest|worst|most|mainly|badly|severely|heavily|particularly|also)[ -](?:\w+ly )?"
    r"(?:hit|affected|impacted|devastated|struck)"
    r"|(?:affected|impacted) (?:areas?|towns?|communes?|districts?|communities|villages?|municipalities) "
    r"(?:include|are|were)"
    r"|(?:worst|heaviest|most severe|most significant) (?:of it |damage )?(?:was|is|occurred)"
    r"|(?:this|these) (?:includes?|occurred|happened)"
    r"|(?:similar|comparable|the same) (?:damage|destruction|impacts?|effects|conditions|scenes|situation|reports)"
    r"|(?:especially|particularly|also) (?:true|the case|severe|bad))"
)
TOUCHED = re.compile(r"\b(?:affected|hit|impacted|reported|recorded|observed|reached|struck)\b")
SPARED = re.compile(r"\b(?:not|no|none|unaffected|spared)\b")

Said = tuple[int, Stance]  # a subject's id, and what is said of it


@dataclass(frozen=True)
class Setting:
    """What a passage takes from the headings and lead-ins above it."""

    present: Present
    places: tuple[NamedPlace, ...] = ()
    subjects: tuple[Said, ...] = ()
    stance: Stance = Stance.STATED
    basis: Basis = Basis.HEADING
    is_from_title: bool = False  # the places are the whole report's scope, so a county among them locates nothing


@dataclass(frozen=True)
class Where:
    places: tuple[NamedPlace, ...]
    basis: Basis
    is_partial: bool = False


class ProseReader:
    """Reads one passage's sentences in order. Afterwards `said` and `sites` are those of the last sentence."""

    def __init__(self, index: int, setting: Setting, topic: Topic) -> None:
        self.index, self.setting, self.topic = index, setting, topic
        self.said: tuple[Said, ...] = ()
        self.sites: list[Site] = []
        self.in_the_past = False

    def read(self, sentence: Sentence) -> Iterator[Statement]:
        sites, present = sites_of(sentence), self.setting.present
        usual = Stance.HISTORICAL if self.in_the_past and continues(sentence) else self.setting.stance
        said: list[Said] = []
        claimed: list[Site] = []
        was_used = False
        for happening in sentence.happenings:
            if (stance := stance_of(sentence, happening, present, usual)) is None:
                continue
            chosen = self._sites_for(sentence, happening, sites)
            if not chosen and is_backdrop(happening) and (sites or not self.setting.places):
                continue
            if sentence.places and not sites and is_about_the_response(sentence):
                continue  # it names only where help comes from or goes
            wheres = self._at(chosen, sites) if chosen else [self._from_context(sentence, happening)]
            if not chosen and wheres[0].basis is Basis.NEIGHBOUR and self.in_the_past and stance is Stance.STATED:
                stance = Stance.HISTORICAL
            said.append((happening.subject_id, stance))
            claimed += chosen
            was_used = was_used or not chosen
            yield from self._statements(sentence, [said[-1]], wheres)
        if not sentence.happenings and sites:
            yield from self._with_borrowed_subjects(sentence, sites)
        self.in_the_past = recalls(sentence, present, after_recall=self.in_the_past)
        self.topic.move_on(sentence, sites, claimed, was_used=was_used)
        self.said, self.sites = tuple(dict.fromkeys(said)), sites

    def _sites_for(self, sentence: Sentence, happening: Happening, sites: list[Site]) -> list[Site]:
        sites = [
            site
            for site in sites
            if not (site.is_base or is_backdrop(happening)) or are_together(sentence, happening, site)
        ]
        if own := sites_in_clause(sentence, happening, sites):
            return own
        if widens(_clause_text(sentence, happening)):
            return []
        return sites_before(sentence, happening, sites) or sites_after(sentence, happening, sites)

    def _at(self, chosen: list[Site], sites: list[Site]) -> list[Where]:
        if any(site.places for site in chosen):
            kept = narrowest([place for site in chosen for place in site.places])
            return [
                Where((place,), Basis.SENTENCE, place.id in site.partial)
                for site in chosen
                for place in site.places
                if place in kept
            ]
        # An unknown name is a spot within whatever the sentence or its heading opens with.
        fronted = [place for site in sites if site.is_fronted for place in site.places]
        around = narrowest(fronted) or (self.topic.regions if self.topic.regions_reach > 0 else self.setting.places)
        return [Where((place,), Basis.SENTENCE if fronted else Basis.HEADING, not place.is_local) for place in around]

    def _from_context(self, sentence: Sentence, happening: Happening) -> Where:
        clause = _clause_text(sentence, happening)
        if EVERYWHERE.search(clause):
            return Where((), Basis.SENTENCE)
        is_one_spot = names_a_spot(sentence, self.setting.present.storms)
        if places := self.topic.places_for(clause):
            is_regional = (self.topic.is_about_regions and not is_one_spot) or bool(SAME_REGION.search(clause))
            is_sure = places[0].is_local or is_regional
            return Where(places, Basis.NEIGHBOUR, not is_sure)
        above = self.setting.places
        if SAME_REGION.search(clause):
            above = tuple(place for place in above if not place.is_local)
        is_vague = (
            self.topic.is_lost or self.setting.is_from_title or (is_one_spot and self.setting.basis is Basis.HEADING)
        )
        return Where(above, self.setting.basis, is_vague and not any(place.is_local for place in above))

    def _with_borrowed_subjects(self, sentence: Sentence, sites: list[Site]) -> Iterator[Statement]:
        """Places with no subject of their own take the last sentence's, or their heading's."""
        has_verb = any(word.tag_ in ("VBD", "VBZ", "VBP", "MD") for word in sentence.span)
        if SPARED.search(sentence.text):
            return
        if SAYS_WHERE.search(sentence.text) and 0 < len(self.said) <= 3:
            said, basis = self.said, Basis.NEIGHBOUR
        elif not has_verb or TOUCHED.search(sentence.text) or _is_label(sentence, sites[0]):
            said, basis = self.setting.subjects, Basis.HEADING
        else:
            return
        yield from self._statements(sentence, said, [replace(where, basis=basis) for where in self._at(sites, [])])

    def _statements(
        self, sentence: Sentence, said: "list[Said] | tuple[Said, ...]", wheres: list[Where]
    ) -> Iterator[Statement]:
        span = sentence.span
        for where in wheres:
            for place in where.places:
                for subject_id, stance in said:
                    yield Statement(
                        self.index,
                        span.start_char,
                        span.end_char,
                        subject_id,
                        place,
                        stance,
                        where.basis,
                        where.is_partial,
                    )


def _clause_text(sentence: Sentence, happening: Happening) -> str:
    clause = sentence.clause(happening.head)
    return "".join(word.text_with_ws for word in sentence.span if sentence.clause(word) == clause).lower()


def _is_label(sentence: Sentence, site: Site) -> bool:
    """ "Alton: two streets are closed"."""
    return site.is_fronted and any(word.text in ":–—" for word in sentence.words_between(site.end, site.end + 3))

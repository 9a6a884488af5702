"""Where a sentence locates things. Places in one list, as in "in A, B and C", make one site."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

from language.stems import Stems, stem
from reports.statements.parts import NamedPlace, narrowest
from reports.statements.sentences import Sentence, tokens_at

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

LOCATIVES = frozenset(
    {"in", "at", "near", "across", "around", "throughout", "along", "within", "over", "on", "through", "outside"}
)
PLACE_NOUNS = Stems(
    "city town village commune community municipality locality district neighbourhood neighborhood suburb area part "
    "county parish department province region state governorate prefecture division territory island capital borough "
    "township ward zone sector section portion half coast outskirts vicinity centre center downtown side edge end "
    "north south east west northern southern eastern western central northeast northwest southeast southwest "
    "northeastern northwestern southeastern southwestern greater nearby neighbouring neighboring coastal rural urban "
    "metropolitan metro upper lower much most all several some many both"
)
JOINERS = frozenset({",", "and", "or", "&", "/", "(", ")", "-", "–", "the", "of", "as", "well", "nor", "'s", "’s"})
# A name that ends like this is something inside a town, and says nothing against the town that the text is about.
FEATURES = Stems(
    "road rd street st avenue ave boulevard blvd drive lane highway hwy route interstate bridge park school hospital "
    "church airport river creek bayou canal channel lake bay harbor harbour marina pier port center centre station "
    "subdivision market camp site square mall plaza dam reservoir sound college university clinic hotel"
)
MOVES = Stems(
    "evacuate evacuation transfer relocate move flee fled send sent take transport refer airlift travel head deploy "
    "dispatch bring come arrive ship drive return go fly flown"
)
WEATHER_SYSTEMS = Stems("tornado storm hurricane cyclone typhoon squall line fire wildfire water surge flood damage it")
RESPONDERS = Stems("team crew volunteer brigade staff personnel soldier troop firefighter rescuer worker convoy expert")
BASES = Stems(
    "office chapter branch headquarters hub warehouse embassy delegation based stored positioned meeting speaking "
    "conference"
)
FAR_FROM = re.compile(r"(\d[\d,.]*) ?(?:km|kilomet\w+|miles?|mi)\b[\w -]{0,25}\b(?:of|from)\s*(?:the )?$", re.I)
FAR = 15  # kilometres or miles


@dataclass(frozen=True)
class Site:
    start: int  # in tokens, with the words that lead into it: "in the towns of"
    end: int
    anchor: "Token"
    places: tuple[NamedPlace, ...]  # empty for a name that the gazetteer lacks
    lead: str = ""  # its preposition
    is_fronted: bool = False  # it opens the sentence, and so says where all of it happens
    partial: frozenset[int] = frozenset()  # places of which the text means one unknown spot: "Ti Riviere (Sud)"
    is_base: bool = False  # where an agency or its stock is: "the office in Dover"

    @property
    def is_local(self) -> bool:
        return any(place.is_local for place in self.places)


def sites_of(sentence: Sentence) -> list[Site]:
    doc = sentence.span.doc
    named = [(tokens_at(doc, place.start, place.end), place) for place in sentence.places]
    sites = []
    for group in _lists(sentence, [(span, place) for span, place in named if len(span)]):
        first, last = group[0][0], group[-1][0]
        site = _site(sentence, first, last.end, narrowest([place for _, place in group]))
        if _is_a_bearing(sentence, first):
            sites.append(replace(site, places=()))
        elif not _is_elsewhere(sentence, site):
            is_base = any(stem(word.text) in BASES for word in sentence.words_between(site.start - 1, site.start))
            partial = frozenset([*_only_qualifying(sentence, group), *_namesakes(site, group)])
            sites.append(replace(site, partial=partial, is_base=is_base))
    known = {word.i for span, _ in named for word in span} | {i for site in sites for i in range(site.start, site.end)}
    return sorted([*sites, *_unknown_sites(sentence, known)], key=lambda site: site.start)


def names_a_spot(sentence: Sentence, storms: frozenset[str]) -> bool:
    """Whether it has some name, of a road or a school say, that is no known place."""
    words = [word for word in sentence.span[1:] if word.is_title and word.lower_ not in storms]
    return any(_is_unknown_name(sentence, word) and stem(word.text) not in WEATHER_SYSTEMS for word in words)


def _lists(sentence: Sentence, named: list[tuple["Span", NamedPlace]]) -> list[list[tuple["Span", NamedPlace]]]:
    groups: list[list[tuple[Span, NamedPlace]]] = []
    happening_words = {word.i for happening in sentence.happenings for word in happening.words}
    for span, place in named:
        gap = sentence.words_between(groups[-1][-1][0].end, span.start) if groups else []
        holds = bool(groups) and place.id in groups[-1][-1][1].ancestors
        if groups and all(word.i not in happening_words and _joins(word, holds) for word in gap):
            groups[-1].append((span, place))
        else:
            groups.append([(span, place)])
    return groups


def _joins(word: "Token", before_its_region: bool) -> bool:
    if word.lower_ in JOINERS or word.is_space or stem(word.text) in PLACE_NOUNS or word.pos_ == "PROPN":
        return True
    return word.lower_ in ("to", "through") or (before_its_region and word.lower_ == "in")


def _site(sentence: Sentence, first: "Span", end: int, places: tuple[NamedPlace, ...]) -> Site:
    start, doc = first.start, first.doc
    while start > sentence.span.start and (_leads_in(doc[start - 1]) or _is_listed(sentence, start - 1)):
        start -= 1
    lead = doc[start - 1].lower_ if start > sentence.span.start and doc[start - 1].pos_ in ("ADP", "PART") else ""
    start -= bool(lead)
    opening = sentence.words_between(sentence.span.start, start)
    is_fronted = len(opening) <= 6 and all(
        word.pos_ in ("ADV", "PUNCT", "CCONJ", "SYM", "SPACE", "X") or word.ent_type_ in ("DATE", "TIME") or
        word.lower_ in ("on", "as", "of", "by") for word in opening
    )  # fmt: skip
    return Site(start, end, first.root, places, lead, is_fronted)


def _leads_in(word: "Token") -> bool:
    if word.lower_ == "of":
        return word.i > 0 and stem(word.nbor(-1).text) in PLACE_NOUNS
    return word.lower_ in ("the", "-") or stem(word.text) in PLACE_NOUNS


def _is_listed(sentence: Sentence, at: int) -> bool:
    """True for the unknown name, and its comma, at the start of "Ti Riviere, Jacmel and Aquin"."""
    doc = sentence.span.doc
    if doc[at].lower_ in (",", "and"):
        return at > sentence.span.start and _is_unknown_name(sentence, doc[at - 1])
    return _is_unknown_name(sentence, doc[at]) and (doc[at + 1].lower_ in (",", "and") or doc[at + 1].pos_ == "PROPN")


def _is_unknown_name(sentence: Sentence, word: "Token") -> bool:
    is_capitalised = word.pos_ == "PROPN" or (word.is_title and word.i > sentence.span.start)
    is_name = is_capitalised and word.ent_type_ not in ("DATE", "TIME", "EVENT")
    is_taken = any(word in happening.words for happening in sentence.happenings) or any(
        place.start <= word.idx < place.end for place in sentence.places
    )
    return is_name and not is_taken


def _is_elsewhere(sentence: Sentence, site: Site) -> bool:
    """Where people went or help came from."""
    before = sentence.words_between(site.start - 5, site.start)
    if any(word.lower_ == "where" for word in sentence.words_between(site.end, site.end + 2)):
        return False
    movers = [word for word in before if stem(word.text) in MOVES | RESPONDERS]
    is_weather = any(
        child.dep_ == "nsubj" and stem(child.text) in WEATHER_SYSTEMS for word in movers for child in word.children
    )
    if site.lead in ("to", "from", "towards", "toward") and movers and not is_weather:
        return site.lead != "from" or not any(stem(word.text) in Stems("evacuate flee fled") for word in before)
    return False


def _is_a_bearing(sentence: Sentence, first: "Span") -> bool:
    """ "60 km north of Alton" is some unknown spot, and not Alton."""
    if [word.lower_ for word in sentence.words_between(first.start - 3, first.start)] == ["far", "away", "as"]:
        return True
    distance = FAR_FROM.search(first.doc[max(first.start - 10, sentence.span.start) : first.start].text + " ")
    return distance is not None and float(distance[1].replace(",", "").split(".")[0]) > FAR


def _only_qualifying(sentence: Sentence, group: list[tuple["Span", NamedPlace]]) -> Iterator[int]:
    """The counties and regions that follow an unknown name, to say where that is."""
    for number, (span, place) in enumerate(group):
        before = [word for word in sentence.words_between(span.start - 8, span.start) if not _leads_in(word)]
        if place.is_local or not before:
            continue
        is_of = span.start > sentence.span.start and span.doc[span.start - 1].lower_ == "of"
        link = "of" if is_of and before[-1].lower_ != "of" else before.pop().lower_
        if link == "in" and before and before[-1].text == ",":
            before.pop()
        after = sentence.words_between(span.end, group[number + 1][0].start if group[number + 1 :] else span.end + 3)
        has_fellow = any(other.id not in place.ancestors for _, other in group[number + 1 : number + 2])
        is_listed = ")" not in [word.text for word in after] and (
            has_fellow or (link == "," and (number > 0 or any(word.lower_ == "and" for word in after)))
        )
        if link in ("(", "in", "of", ",") and before and not is_listed and _is_unknown_name(sentence, before[-1]):
            yield place.id


def _namesakes(site: Site, group: list[tuple["Span", NamedPlace]]) -> list[int]:
    """Things happen "at" or "near" a town. If the gazetteer has only a county of that name, the town is meant."""
    return [place.id for _, place in group if not place.is_local] if site.lead in ("at", "near") else []


def _unknown_sites(sentence: Sentence, known: set[int]) -> Iterator[Site]:
    """Names of places that the gazetteer lacks. What happens there must not be given to a town named nearby."""
    for is_name, run in groupby(sentence.span[1:], key=lambda word: word.is_title or word.text == "-"):
        words = list(run)
        name = sentence.span.doc[words[0].i : words[-1].i + 1]
        if not is_name or not name[0].is_title or name[0].ent_type_ in ("DATE", "TIME", "EVENT"):
            continue
        with_next = [*name, *sentence.words_between(name.end, name.end + 1)]
        if any(word.i in known for word in name) or any(stem(w.text) in FEATURES or w.like_num for w in with_next):
            continue
        site = _site(sentence, name, name.end, ())
        is_struck = name.root.dep_ == "nsubjpass" and any(name.root.head in one.words for one in sentence.happenings)
        is_located = site.lead in ("in", "near") or (site.lead in LOCATIVES and name[0].ent_type_ in ("GPE", "LOC"))
        if is_located or (is_struck and _is_unknown_name(sentence, name.root)):
            yield site

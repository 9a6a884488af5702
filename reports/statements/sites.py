"""Where a sentence locates things. Places in one list, as in "in A, B and C", make one site."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from reports.statements.parts import NamedPlace
from reports.statements.sentences import Sentence, tokens_at
from vocabulary.terms.stems import stem, stems

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

LOCATIVES = frozenset(
    {"in", "at", "near", "across", "around", "throughout", "along", "within", "over", "on", "through", "outside"}
)
PLACE_NOUNS = stems(
    "city town village commune community municipality locality district neighbourhood neighborhood suburb area part "
    "county parish department province region state governorate prefecture division territory island capital borough "
    "township ward zone sector section portion half coast outskirts vicinity centre center downtown side edge end "
    "north south east west northern southern eastern western central northeast northwest southeast southwest "
    "northeastern northwestern southeastern southwestern greater nearby neighbouring neighboring coastal rural urban "
    "metropolitan metro upper lower much most all several some many both"
)
JOINERS = frozenset({",", "and", "or", "&", "/", "(", ")", "-", "–", "the", "of", "as", "well", "nor", "'s", "’s"})
# A name that ends like this is something inside a town, and says nothing against the town that the text is about.
FEATURES = stems(
    "road rd street st avenue ave boulevard blvd drive lane highway hwy route interstate bridge park school hospital "
    "church airport river creek bayou canal channel lake bay harbor harbour marina pier port center centre station "
    "subdivision market camp site square mall plaza dam reservoir sound college university clinic hotel"
)
MOVES = stems(
    "evacuate evacuation transfer relocate move flee fled send sent take transport refer airlift travel head deploy "
    "dispatch bring come arrive ship drive return go"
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
    is_partial: bool = False  # the text means one unknown spot in it: "Ti Riviere (Sud department)"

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
        if not _is_elsewhere(sentence, site, first):
            sites.append(replace(site, is_partial=not site.is_local and _only_qualifies(sentence, site, first)))
    known = {word.i for span, _ in named for word in span} | {i for site in sites for i in range(site.start, site.end)}
    return sorted([*sites, *_unknown_sites(sentence, known)], key=lambda site: site.start)


def narrowest(places: Sequence[NamedPlace]) -> tuple[NamedPlace, ...]:
    """Leave out each county or region that holds another of the places, and so only says where that one is."""
    holders = {ancestor for place in places for ancestor in place.ancestors}
    return tuple({place.id: place for place in places if place.is_local or place.id not in holders}.values())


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
    is_name = word.pos_ == "PROPN" and word.ent_type_ not in ("DATE", "TIME", "EVENT")
    is_taken = any(word in happening.words for happening in sentence.happenings) or any(
        place.start <= word.idx < place.end for place in sentence.places
    )
    return is_name and not is_taken


def _is_elsewhere(sentence: Sentence, site: Site, first: "Span") -> bool:
    """Where people went or help came from, or a town that only gives a bearing."""
    before = sentence.words_between(site.start - 5, site.start)
    if site.lead in ("to", "from", "towards", "toward") and any(
        stem(word.text) in MOVES or stem(word.text) in stems("team crew volunteer") for word in before
    ):
        return site.lead != "from" or not any(stem(word.text) in stems("evacuate flee fled") for word in before)
    distance = FAR_FROM.search(first.doc[max(first.start - 10, sentence.span.start) : first.start].text + " ")
    return bool(distance) and len(whole := re.split(r"\.", distance[1].replace(",", ""))[0]) < 7 and int(whole) > FAR


def _only_qualifies(sentence: Sentence, site: Site, first: "Span") -> bool:
    before = sentence.words_between(site.start - 2, first.start)
    while before and (before[-1].lower_ == "the" or stem(before[-1].text) in PLACE_NOUNS):
        before.pop()
    if len(before) < 2 or before[-1].lower_ not in ("(", "in", "of", ",") or len(site.places) > 1:
        return False
    names = [word for word in before[:-1] if stem(word.text) not in PLACE_NOUNS]
    is_list = before[-1].text == "," and any(
        word.lower_ == "and" for word in sentence.words_between(site.end, site.end + 3)
    )
    return bool(names) and not is_list and _is_unknown_name(sentence, names[-1])


def _unknown_sites(sentence: Sentence, known: set[int]) -> Iterator[Site]:
    """Names of places that the gazetteer lacks. What happens there must not be given to a town named nearby."""
    for word in sentence.span:
        if word.ent_iob_ != "B" or word.ent_type_ not in ("GPE", "LOC", "ORG", "PERSON", "FAC") or word.is_upper:
            continue
        end = word.i + 1
        while end < sentence.span.end and word.doc[end].ent_iob_ == "I":
            end += 1
        name = word.doc[word.i : end]
        if any(part.i in known or stem(part.text) in FEATURES or part.like_num for part in name):
            continue
        site = _site(sentence, name, end, ())
        is_inside_town = end < sentence.span.end and stem(word.doc[end].text) in FEATURES
        if site.lead in LOCATIVES and not is_inside_town and (word.ent_type_ in ("GPE", "LOC") or site.lead == "in"):
            yield site

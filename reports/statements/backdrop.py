"""Sentences about the response, which name the disaster and a place without saying that one happened in the other.

"A warehouse opened in Dover to serve flooded communities" puts no flood in Dover.
"""

import re
from typing import TYPE_CHECKING

from language.stems import Stems, stem
from reports.statements.sentences import Happening, Sentence
from reports.statements.sites import LOCATIVES, Site

if TYPE_CHECKING:
    from spacy.tokens import Token

AFTERMATH = Stems("response relief recovery appeal operation coordination victim survivor evacuee")
STRUCK = frozenset({"affected", "impacted", "hit", "stricken", "ravaged", "displaced"})
PEOPLE = Stems("people family household community population resident child those victim survivor farmer evacuee")
AREAS = Stems("area zone region district municipality province town village")
# Verbs that may stand between the two and leave them together: "the flood-hit towns are A and B".
JOINING = Stems("be is are was were include have has had report record register count identify locate live remain")
RESPONSE = re.compile(
    r"\b(?:distribut|deliver|deploy|dispatch|pre-?position|stockpil|stored\b|donat|meeting|workshop|training|"
    r"airlift|flown|shipped|flights?\b|funding|coordinat)"
)


def is_backdrop(happening: Happening) -> bool:
    """True in "the flood response", "flooded communities" and "families whose homes were destroyed"."""
    head = happening.head
    after = [word for word in head.doc[happening.end : happening.end + 2] if word.text != "-"]
    if after and (stem(after[0].text) in AFTERMATH or (after[0].lower_ in STRUCK and _is_adjective(after[0]))):
        return True
    return any(map(_only_describes, _upwards(head)))


def are_together(sentence: Sentence, happening: Happening, site: Site) -> bool:
    """Whether no other doing comes between the subject and the site."""
    if site.is_fronted and site.lead in LOCATIVES:
        return True
    if site.anchor.i < happening.start and site.anchor.dep_ == "dobj":
        return False
    between = sentence.words_between(min(site.end, happening.end), max(site.start, happening.start))
    remark = {word for word in _upwards(happening.head) if word.dep_ in ("amod", "acl", "relcl")}
    verbs = [word for word in between if word.pos_ == "VERB" and word not in remark and word.lower_ not in STRUCK]
    return all(stem(verb.text) in JOINING for verb in verbs)


def is_about_the_response(sentence: Sentence) -> bool:
    return bool(RESPONSE.search(sentence.text))


def _only_describes(word: "Token") -> bool:
    noun = stem(word.head.text)
    is_purpose = word.dep_ == "pcomp" and noun == "for"  # "tarpaulins for repairing damaged roofs"
    is_destination = word.dep_ == "amod" and noun in AREAS and word.head.head.lower_ in ("to", "for")
    return is_purpose or is_destination or (word.dep_ in ("amod", "acl", "relcl") and noun in PEOPLE)


def _upwards(word: "Token") -> list["Token"]:
    return [word, *word.ancestors]


def _is_adjective(word: "Token") -> bool:
    """True in "flood-hit Alton" and "flood affected areas", and not in "floods hit Alton"."""
    return word.nbor(-1).text == "-" or word.dep_ == "amod"

"""Whether a sentence denies a subject.

A "not" anywhere in the clause is no guide: "no one died in the flooding" and "the road is not passable after the
landslide" both state their subjects. So a denial counts only if nothing but words of reporting lie in between.
"""

import re
from typing import TYPE_CHECKING

from language.stems import Stems, stem
from reports.statements.sentences import Happening, Sentence

if TYPE_CHECKING:
    from spacy.tokens import Token

NEGATIONS = frozenset({"no", "not", "n't", "n’t", "never", "neither", "nor", "without", "zero", "none", "0"})
ESCAPES = Stems("spare escape avoid avert deny unaffected untouched free")
REPORTING = Stems(
    "report sign evidence indication case instance incident record observe see seen saw note find found detect confirm "
    "receive experience suffer sustain cause produce trigger result occur happen materialise materialize register "
    "affect hit impact touch know known be is are was were been has have had do did does any of by from to in yet "
    "the a an there that"
)
NOUN_PHRASE = frozenset({"ADJ", "NOUN", "DET", "ADV"})
MENDING = Stems("restore restoration repair rebuild rebuilt reconnect")  # "not restored" is still broken
DENIED_AFTERWARDS = re.compile(
    r"\s*[:=–-]\s*(?:none|no|nil|0|zero)\s*(?:$|[.,;|)]|reported|observed)"
    r"|[^.;]{0,60}?\b(?:(?:was|were|is|are|proved|be) (?:false|unfounded|untrue|incorrect)|ruled out)\b"
    r"|[^.;,]{0,40}?\b(?:was|were|been) (?:avoided|averted|prevented|denied)\b"
)


def is_denied(sentence: Sentence, happening: Happening) -> bool:
    words = {word.i for word in happening.words}
    return (
        any(_denied_before(sentence, word, words) for word in happening.words if word.i - 1 not in words)
        or _has_denied_verb(happening)
        or _has_empty_subject(happening)
        or bool(DENIED_AFTERWARDS.match(sentence.span.doc[happening.end : sentence.span.end].text.lower()))
    )


def is_mending(happening: Happening) -> bool:
    return any(stem(word.text) in MENDING for word in happening.words)


def _denied_before(sentence: Sentence, word: "Token", own: set[int]) -> bool:
    """Walk back from the word: "no reports of injuries or major flooding"."""
    in_list, in_phrase = False, True
    for before in reversed(sentence.words_between(word.i - 14, word.i)):
        if before.i in own:
            return False
        if before.lower_ in NEGATIONS:
            is_idiom = before.nbor().lower_ in ("only", "just", "less", "fewer", "more", "doubt")
            return not is_idiom and (before.lower_ != "0" or before.dep_ == "nummod")
        if stem(before.text) in ESCAPES:
            return _is_escape(sentence, before)
        if before.lower_ in ("or", "/"):
            in_list = True
        elif stem(before.text) in REPORTING:
            in_phrase = in_phrase and before.pos_ == "DET"
            in_list = False
        elif before.dep_ == "nsubj" and stem(before.head.text) in REPORTING and before.head.i < word.i:
            return _is_nobody(before)  # "neither city has reported flooding"
        elif before.pos_ in ("ADJ", "ADV") or before.text == "-" or before.dep_ == "amod":
            continue
        elif not ((in_list and (before.pos_ in NOUN_PHRASE or before.text == ",")) or _is_compound(before, in_phrase)):
            return False
    return False


def _is_compound(word: "Token", in_phrase: bool) -> bool:
    return in_phrase and word.dep_ in ("compound", "nmod")


def _is_escape(sentence: Sentence, word: "Token") -> bool:
    """A town that "escaped flooding" had none, but people who "escaped the flooding" fled from it."""
    if any(before.lower_ in NEGATIONS for before in sentence.words_between(word.i - 3, word.i)):
        return False
    if stem(word.text) not in Stems("escape avoid"):
        return word.pos_ != "VERB" or word.lower_ != "free"
    actors = [child for child in word.children if child.dep_ == "nsubj"]
    return any(actor.pos_ == "PROPN" or stem(actor.text) in Stems("town city area village") for actor in actors)


def _has_denied_verb(happening: Happening) -> bool:
    """ "Flooding was not reported", "the homes on the hill were not damaged"."""
    head = happening.head
    while head.dep_ in ("conj", "compound") and head.pos_ != "VERB":
        head = head.head
    if head.dep_ == "pobj" and head.head.lower_ == "of" and stem(head.head.head.text) in REPORTING:
        head = head.head.head
    if head.dep_ in ("nsubj", "nsubjpass") and stem(head.head.text) in REPORTING:
        verb = head.head
        rest = [child for child in verb.children if child.lower_ not in ("yet", "far", "however", "also")]
        has_more_to_say = any(one.dep_ in ("acomp", "dobj", "attr", "advmod") and one.pos_ != "PROPN" for one in rest)
        return not has_more_to_say and any(child.dep_ == "neg" for child in verb.children)
    return False


def _has_empty_subject(happening: Happening) -> bool:
    """ "None of the homes in Alton were flooded"."""
    head = happening.head
    subjects = [child for child in head.children if child.dep_ in ("nsubj", "nsubjpass")]
    return head.pos_ == "VERB" and any(map(_is_nobody, subjects))


def _is_nobody(subject: "Token") -> bool:
    return any(
        word.lower_ in ("no", "none", "neither") and word.doc[word.i + 1 : word.i + 2].text not in ("fewer", "less")
        for word in (subject, *subject.lefts)
    )

"""Quantities that nobody asked for, such as "14 bridges closed", from the dependency parse (Rudra et al., 2015)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from reports.figures.measures import Count
from reports.figures.numbers import find_numbers
from reports.figures.wording import pattern

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_WEATHER = pattern(r"(?:inch(?:es)?|feet|foot|ft|mph|knots?|kts?|mm|cm|mb|km/h|degrees?|millimet\w+|dollars?|euros?)$")
_EMPTY_VERBS = {"be", "have", "include", "remain", "report", "say", "record", "cause", "leave", "estimate"}
LONGEST_LABEL = 100


def find_quantities(doc: "Doc") -> Iterator[Count]:
    """Each number with the noun that it modifies and what happened to it."""
    for number in find_numbers(doc.text):
        span = doc.char_span(number.start, number.end, alignment_mode="expand")
        numeral = next((token for token in span or () if token.dep_ == "nummod" and token.head.i > span[-1].i), None)  # type: ignore[index]
        if span is None or numeral is None or numeral.head.pos_ != "NOUN" or _WEATHER.match(numeral.head.text):
            continue
        noun = numeral.head
        last = next(
            (child for of in noun.rights if of.lower_ == "of" for child in of.rights if child.pos_ == "NOUN"), noun
        )
        thing = doc[span.end : last.i + 1]
        if (outcome := _outcome(noun, last)) is not None:
            label = f"{thing.text} {outcome.text}".lower()[:LONGEST_LABEL]
            reach = max(thing.end_char, outcome.idx + len(outcome))
            yield Count(None, number.value, number.bound, number.start, number.end, reach, label)


def _outcome(noun: "Token", last: "Token") -> "Token | None":
    """The participle, verb or adjective that is said of the noun."""
    for child in (*noun.rights, *last.rights):
        if child.dep_ in ("acl", "amod") and child.tag_ in ("VBN", "VBD", "JJ"):
            return child
    while noun.dep_ == "conj" and noun.head.pos_ == "NOUN":
        noun = noun.head
    verb = noun.head
    if noun.dep_ not in ("nsubj", "nsubjpass", "dobj") or any(child.dep_ == "neg" for child in verb.children):
        return None
    if verb.lemma_ in _EMPTY_VERBS:
        return next((child for child in verb.rights if child.dep_ in ("acomp", "oprd")), None)
    return verb if verb.tag_ in ("VBN", "VBD") else None

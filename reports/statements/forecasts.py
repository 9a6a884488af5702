"""Whether a sentence only foresees a subject.

The parse is climbed from the subject's words until something settles it: a word of risk, or a verb that says it
has happened. "Flooded homes will be inspected" states flooding, although its verb is in the future.
"""

import re
from enum import Enum, auto
from typing import TYPE_CHECKING

from language.stems import Stems, stem
from reports.statements.sentences import Happening, Sentence

if TYPE_CHECKING:
    from spacy.tokens import Token

RISK_NOUNS = Stems(
    "risk threat danger possibility potential chance probability likelihood forecast outlook warning watch alert "
    "advisory fear concern prediction projection scenario preparedness preparation prevention anticipation hazard "
    "vulnerability susceptibility exposure drill simulation precaution"
)
RISK_VERBS = Stems(
    "expect forecast predict anticipate project foresee threaten warn fear risk prepare brace prevent mitigate "
    "protect pose avoid"
)
RISK_WORDS = frozenset(
    {"possible", "possibly", "potential", "potentially", "likely", "unlikely", "probable", "imminent", "expected"}
    | {"anticipated", "forecast", "forecasted", "predicted", "projected", "future", "prone", "vulnerable", "impending"}
    | {"susceptible", "exposed", "upcoming"}
)
MODALS = frozenset({"will", "may", "might", "could", "would", "can", "shall", "should", "'ll", "wo"})
CONDITIONS = frozenset({"if", "unless", "should", "whether"})
CAUSES = frozenset({"after", "following", "due", "because", "since", "by", "from", "despite", "during", "amid"})
GOES_ON = re.compile("continu|persist|worsen|reced|subsid|eas[ei]|last")
RISK_BEFORE = re.compile(
    r"\b(?:risks?|threats?|danger|possibility|potential|chances?|likelihood|warnings?|alerts?|event|case|ahead|advance)"
    r" (?:of|for)(?: [\w-]+,?){0,5} ?$"
)


class Outlook(Enum):
    FORESEEN = auto()
    HAPPENED = auto()  # a past or ongoing verb says so
    UNMARKED = auto()  # "Flooding in Alton": its heading, or the kind of report, decides


def outlook(sentence: Sentence, happening: Happening) -> Outlook:
    if _is_labelled_a_risk(sentence, happening):
        return Outlook.FORESEEN
    if any(GOES_ON.match(word.lower_) for word in _what_it_does(happening)):
        return Outlook.HAPPENED
    word = happening.head
    is_given = any(one.dep_ == "amod" and one.lower_.endswith(("ed", "en")) for one in happening.words)
    while True:
        is_verb = word.pos_ in ("VERB", "AUX") and word.dep_ not in ("amod", "compound")
        if word not in happening.words and _is_risk(word, is_given):
            return Outlook.FORESEEN
        if is_verb:
            if (found := _of_verb(word, is_given, happening)) is not None:
                return found
        elif not is_given and any(child.lower_ in RISK_WORDS and child.dep_ != "conj" for child in word.children):
            return Outlook.FORESEEN
        # "Flooded homes" and "after the flooding" take it as given.
        is_given = (
            is_given or (word.lower_.endswith(("ed", "en")) and word.dep_ in ("amod", "acl")) or word.lower_ in CAUSES
        )
        is_given = is_given or any(child.lower_ in ("recent", "ongoing", "affected") for child in word.children)
        if word.dep_ == "ROOT":
            return Outlook.HAPPENED if is_given else Outlook.UNMARKED
        word = word.head


def _is_labelled_a_risk(sentence: Sentence, happening: Happening) -> bool:
    """Terse text defeats the parser: "Flood Warning", "flood-prone", "high risk of flash floods and landslides"."""
    after = [w for w in sentence.words_between(happening.end, happening.end + 2) if w.lower_ not in ("-", "early")]
    is_noun = bool(after) and (after[0].pos_ != "VERB" or after[0].lower_ == "warning")
    if after and (after[0].lower_ in RISK_WORDS or (stem(after[0].text) in RISK_NOUNS and is_noun)):
        return True
    return any(_follows_a_risk(sentence, word.i) for word in (happening.words[0], happening.words[-1]))


def _follows_a_risk(sentence: Sentence, at: int) -> bool:
    before = sentence.words_between(at - 9, at)
    if [word.lower_ for word in before[-3:]] in (["likely", "to", "be"], ["expected", "to", "be"]):
        return True
    start = max((word.i + 1 for word in before if word.tag_ in ("VBD", "VBZ", "VBP", "IN") and word.lower_ not in
                 ("of", "for")), default=0)  # fmt: skip
    return bool(RISK_BEFORE.search("".join(word.text_with_ws for word in before if word.i >= start).lower()))


def _what_it_does(happening: Happening) -> list["Token"]:
    """ "Continue" in "flooding is expected to continue"."""
    head = happening.head
    is_subject = head.dep_ in ("nsubj", "nsubjpass", "csubj")
    return [head.head, *(child for child in head.head.children if child.dep_ == "xcomp")] if is_subject else []


def _is_risk(word: "Token", is_given: bool) -> bool:
    if word.pos_ == "VERB":
        return not is_given and stem(word.text) in RISK_VERBS
    is_risk_noun = stem(word.text) in RISK_NOUNS and stem(word.text) != stem("concern")
    return (is_risk_noun or word.lower_ in RISK_WORDS) and not any(
        child.dep_ == "conj" and child.i > word.i and not any(c.dep_ == "prep" for c in word.children)
        for child in word.children
    )


def _of_verb(verb: "Token", is_given: bool, happening: Happening) -> Outlook | None:
    """None where the verb has no tense of its own, so that the one above it decides."""
    children = list(verb.children)
    helpers = [child for child in children if child.dep_ in ("aux", "auxpass") and child.tag_ != "TO"]
    is_finite = bool(helpers) or (verb.tag_ in ("VBD", "VBZ", "VBP") and verb.dep_ not in ("acl", "xcomp"))
    has_subject = any(child.dep_ in ("nsubj", "nsubjpass", "expl") for child in children)
    is_hedged = any(
        child.lower_ in RISK_WORDS and child.dep_ in ("acomp", "attr", "oprd", "advmod") for child in children
    )
    if any(child.dep_ == "mark" and child.lower_ in CONDITIONS for child in children):
        return Outlook.FORESEEN
    if is_given and is_finite:
        is_about_it = not any(child.dep_ == "xcomp" for child in children) and happening.start < verb.i
        is_foreseen = is_hedged or stem(verb.text) in Stems("expect forecast predict anticipate")
        return Outlook.FORESEEN if is_about_it and is_foreseen else Outlook.HAPPENED
    if any(helper.lower_ in MODALS for helper in helpers):
        is_unable = any(child.dep_ == "neg" for child in children) and helpers[0].lower_ in ("could", "can")
        is_seen = stem(verb.text) in Stems("see seen observe") and helpers[0].lower_ in ("could", "can")
        is_over = helpers[0].lower_ in ("may", "might") and any(helper.lower_ == "have" for helper in helpers)
        return (
            Outlook.HAPPENED if is_unable or is_seen or (is_over and verb not in happening.words) else Outlook.FORESEEN
        )
    is_past = verb.tag_ == "VBD" or (verb.tag_ == "VBN" and bool(helpers))
    if is_hedged and (not is_past or verb.lemma_ == "be"):
        return Outlook.FORESEEN
    if any(
        child.dep_ in ("attr", "dobj") and stem(child.text) in Stems("risk threat possibility") for child in children
    ):
        is_actor = any(word.dep_ in ("nsubj", "conj") and word.i < verb.i for word in happening.words)
        if is_actor and verb.lemma_ in ("be", "remain"):
            return Outlook.FORESEEN
    if not is_finite or (verb.dep_ == "conj" and not has_subject and not helpers and verb.tag_ != "VBD"):
        return None
    if is_past or verb.tag_ == "VBG" or verb.lemma_ in ("remain", "continue"):
        return Outlook.HAPPENED
    return None if verb.dep_ in ("ccomp", "relcl") else Outlook.UNMARKED

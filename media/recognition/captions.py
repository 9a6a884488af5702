"""The subjects that a caption or a message states, leaving out those that it denies, fears or asks about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

from language.parsing import parse
from subjects.finding import SubjectMention, find_subjects, may_mention

MOST_CHARACTERS = 2000  # bounds the parser's time; a caption says what it shows long before this
CLAUSE_END = re.compile(r"[.!?;\n]|\s[-–—]\s|\b(?:but|though|although|however|while|because|so|after|since)\b")
_WORDS = r"(?:\s+(?!and\b|in\b|at\b|on\b|with\b|from\b|due\b|as\b)[\w'’-]+)"
UNSTATED_BEFORE = re.compile(
    rf"(?:\bno(?! (?:power|electricity|water|food|signal|way|access|help|doubt)\b)|\bnot(?! only\b)|n['’]t|\bnever"
    rf"|\bwithout|\bneither|\bnor|\bnone of|\bnobody|\bzero|\bspared){_WORDS}{{0,4}}\s*$"
    rf"|\b(?:no|without){_WORDS}{{1,3}}(?:,{_WORDS}{{1,2}})*,? n?or{_WORDS}{{0,2}}\s*$"
    rf"|\b(?:(?:risk|threat|chance|danger|case|fears?) of|possible|potential|expect(?:s|ing)?|if|could|might|may|will"
    rf"|(?:prepar|brac)\w+ for|prevent\w*){_WORDS}{{0,3}}\s*$"
)
# The middle of "no landslides, fallen trees or flooding". Without the "or", "no power, trees down" states the trees.
LIST_DENIED = re.compile(rf"\b(?:no|without){_WORDS}{{1,3}}(?:,{_WORDS}{{1,2}})*,\s*$")
LIST_GOES_ON = re.compile(rf"(?:,{_WORDS}{{1,2}})*,? n?or\b")
UNSTATED_WITHIN = re.compile(r"\b(?:not|never|no longer|may|might|could|will)\s+(?:\w+\s+){0,2}$|n['’]t\s+(?:\w+\s+)?$")
UNSTATED_AFTER = re.compile(
    r"[\s-]*(?:warnings?|watch|advisory|risk|threat|drill|insurance|prone|free|preparedness)\b"
    r"|\s*:\s*(?:none|no)\s*$"
    r"|\s+(?:(?:is|are|was|were|has been)\s+)?(?:expected|forecast|possible|likely|unlikely|feared|ruled out)\b"
    r"|\s+(?:is|are|was|were|has|have|did)(?: not|n['’]t) (?:been )?(?:reported|seen|observed|occur|happen|reach)"
)
QUESTION = re.compile(r"\s*(?:is|are|was|were|has|have|did|does|do|any|anyone)\b")


@dataclass
class Reading:
    stated: dict[int, str] = field(default_factory=dict)  # each subject, in order, with the words that state it
    is_guarded: bool = False  # it names a subject without stating it


def read_captions(captions: Sequence[str]) -> list[Reading]:
    texts = list(dict.fromkeys(caption[:MOST_CHARACTERS] for caption in captions if caption))
    if texts:  # the parser is most of the cost, so it sees only texts that hold a term's words
        texts = list(compress(texts, may_mention(texts, ["en"] * len(texts))))
    found = find_subjects(parse(texts, entities=False)) if texts else []
    readings = {text: _reading(text, mentions) for text, mentions in zip(texts, found, strict=True)}
    return [readings.get(caption[:MOST_CHARACTERS]) or Reading() for caption in captions]


def _reading(text: str, mentions: list[SubjectMention]) -> Reading:
    reading = Reading()
    for mention in mentions:
        if _is_stated(text, mention):
            reading.stated.setdefault(mention.subject_id, text[mention.start : mention.end])
        else:
            reading.is_guarded = True
    return reading


def _is_stated(text: str, mention: SubjectMention) -> bool:
    before = CLAUSE_END.split(text[max(mention.start - 120, 0) : mention.start].lower())[-1]
    after = text[mention.end : mention.end + 120].lower()
    end = CLAUSE_END.search(after)
    between = [text[mention.start : start].lower() for start, _ in mention.words[1:]]
    return not (
        UNSTATED_BEFORE.search(before)
        or (LIST_DENIED.search(before) and LIST_GOES_ON.match(after))
        or any(UNSTATED_WITHIN.search(words) for words in between)
        or UNSTATED_AFTER.match(after[: end.start()] if end else after)
        or (end and end[0] == "?" and QUESTION.match(before))
    )

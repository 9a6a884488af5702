"""Whether a sentence recalls an earlier disaster."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from reports.statements.sentences import Happening, Sentence

if TYPE_CHECKING:
    from spacy.tokens import Token

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
STORM = re.compile(r"\b(?i:hurricane|cyclone|typhoon|storm|depression)s? ([A-Z][A-Za-z]{2,})\b")
NOT_NAMES = frozenset(
    {"center", "centre", "season", "warning", "watch", "surge", "force", "response", "prediction", "the", "and"}
    | {"damage", "tide", "survey", "report", "update", "situation", "category", "relief", "shelter", "shelters"}
    | {"total", "totals", "data", "events", "surveys", "hunter", "hunters", "creek", "road", "warnings", "local"}
)
LONG_AGO = re.compile(
    r"\b(?:(?:years?|decades?) (?:ago|earlier)|last (?:year|decade)|historically|in the past(?! \w+ (?:hour|day|week))"
    r"(?! (?:hour|day|week|few|\d))|(?:previous|past|earlier|prior) (?:years?|hurricanes?|cyclones?|typhoons?|"
    r"disasters?|earthquakes?|seasons?|decades?)|(?:every|each) (?:year|rainy season)|"
    r"(?:regularly|frequently|often|annually) (?:affected|hit|floods|flooded|experiences|suffers))\b"
)
STILL_THEN = re.compile(r"\W*(?:that (?!said)|at th(?:e|at) time|back then|then,|it )")
NOW = re.compile(r"\b(?:now|today|yesterday|currently|this (?:time|week|year|morning)|again|overnight)\b")
COMPARING = frozenset({"since", "than", "unlike", "like", "compared", "record", "surpassing", "exceeding", "until"})
BEFORE_YEAR = frozenset({"in", "of", "the", "during", "(", ",", "late", "early", "mid", "-", "from", "and"})
# Reports on a response go on for months, so without the incident's start only what is older than this is history.
RESPONSE = timedelta(days=180)


@dataclass(frozen=True)
class Present:
    """What the report is about: events from `since` on, and the storms that it names most."""

    since: date | None = None
    storms: frozenset[str] = frozenset()


def present_of(texts: Iterable[str], issued: date | None, started: date | None) -> Present:
    text = "\n".join(texts)
    names = [name.lower() for name in STORM.findall(text) if name.lower() not in NOT_NAMES]
    words = Counter(re.findall(r"[a-z]+", text.lower())) if names else Counter()
    most = max((words[name] for name in names), default=0)
    storms = frozenset(names[:1] if most == 1 else (name for name in names if words[name] * 2 > most))
    if started:
        return Present(started - timedelta(days=14), storms)
    if issued:
        return Present(issued - RESPONSE, storms)
    years = [int(year) for year in re.findall(r"\b(?:in|of|[A-Z][a-z]+|\d,) ((?:19|20)\d\d)\b(?! [a-z]+s\b)", text)]
    return Present(date(max(years), 1, 1) - RESPONSE if years else None, storms)


def is_recalled(sentence: Sentence, happening: Happening, present: Present) -> bool:
    """A cue counts in the subject's own clause, and in a clause before it unless the text returns to the present."""
    for cue in _cues(sentence, present):
        is_own = sentence.clause(cue) == sentence.clause(happening.head)
        if _is_told_of(cue, happening):
            return True
        if any(word.lower_ in COMPARING for word in _lead_up(sentence, cue, happening)):
            continue
        between = sentence.words_between(min(cue.i, happening.end), max(cue.i, happening.start))
        if cue.i < happening.start and NOW.search(" ".join(word.lower_ for word in between)):
            continue
        if _is_aside(cue, happening):
            continue
        if is_own or (cue.i < happening.start and not any(word.lower_ in ("but", ";", "while") for word in between)):
            return True
    return False


def recalls(sentence: Sentence, present: Present, *, after_recall: bool) -> bool:
    """Whether the sentence leaves the reader in the past."""
    if NOW.search(sentence.text):
        return False
    cues = [cue for cue in _cues(sentence, present) if not any(word.lower_ in COMPARING for word in sentence.span)]
    return bool(cues) or (after_recall and continues(sentence))


def continues(sentence: Sentence) -> bool:
    return bool(STILL_THEN.match(sentence.text)) and not NOW.search(sentence.text)


def _cues(sentence: Sentence, present: Present) -> list["Token"]:
    offsets = {match.start() for match in LONG_AGO.finditer(sentence.text)} | {
        match.start(1)
        for match in STORM.finditer(sentence.span.text)
        if match[1].lower() not in NOT_NAMES | present.storms
    }
    start = sentence.span.start_char
    return [word for word in sentence.span if word.idx - start in offsets or _is_past_year(word, present)]


def _is_past_year(word: "Token", present: Present) -> bool:
    if present.since is None or not re.fullmatch(r"(?:19|20)\d\d", word.text) or word.i == 0:
        return False
    before = [one.lower_[:3] for one in word.doc[max(word.i - 3, 0) : word.i] if one.is_title]
    month = next((MONTHS.index(name) + 1 for name in before if name in MONTHS), None)
    after = word.doc[word.i + 1 : word.i + 3]
    counts = any(one.tag_ == "NNS" and one.lower_ not in ("floods", "fires", "storms") for one in after[:1]) or (
        len(after) > 0 and after[0].is_upper and len(after[0]) == 3  # a time of day: "1945 EST"
    )
    is_year = month is not None or (word.nbor(-1).lower_ in BEFORE_YEAR and not counts)
    return is_year and (int(word.text), month or 12) < (present.since.year, present.since.month)


def _lead_up(sentence: Sentence, cue: "Token", happening: Happening) -> list["Token"]:
    """The words before the cue, back to the subject: "flooding [worse than in] 2016"."""
    start = happening.end if happening.end <= cue.i else sentence.span.start
    words = sentence.words_between(max(start, cue.i - 8), cue.i)
    is_set_off = any(word.text == "," for word in sentence.words_between(cue.i, happening.start))
    return words if happening.end <= cue.i or is_set_off or any(word.lower_ == "since" for word in words) else []


def _is_told_of(cue: "Token", happening: Happening) -> bool:
    """ "The worst since Hurricane Opal, which destroyed homes"."""
    following = [word.lower_ for word in cue.doc[cue.i + 1 : cue.i + 3] if word.text != ","]
    return cue.is_title and cue.i < happening.start and following[:1] in (["which"], ["when"])


def _is_aside(cue: "Token", happening: Happening) -> bool:
    """ "A bridge built in 1965 collapsed": the year belongs to a remark that the subject is not part of."""
    remark = next((word for word in cue.ancestors if word.dep_ in ("acl", "relcl", "advcl")), None)
    if remark is None or remark in happening.words or remark.is_ancestor(happening.head):
        return False
    return remark.head not in happening.words or remark.lemma_ not in ("cause", "trigger", "occur", "follow", "hit")

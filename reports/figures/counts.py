"""What each number in a sentence counts, by the words on either side of it."""

import re
from dataclasses import dataclass

from reports.figures import wording as w
from reports.figures.measures import Count, Measure
from reports.figures.numbers import Number, find_numbers

_WINDOW = 160  # characters read on each side of a number
_NOT_MODIFIERS = r"of|in|for|to|and|or|with|from|at|on|by|the|were|was|are|is|have|has|had|per|livestock|animal|cattle"
_MODIFIERS = rf"(?P<modifiers>(?: (?!(?:{_NOT_MODIFIERS})\b)[^\W\d][\w’'-]*){{0,3}}?)"
_THINGS = {"people": w.PEOPLE, "group": w.GROUP, "families": w.FAMILIES + f"(?! {w.HOMES})", "homes": w.HOMES}
_THINGS |= {"lives": r"li(?:fe|ves)\b(?!-)"} | {measure.name: words for measure, words in w.NOUNS.items()}
_NOUN = w.pattern(rf"{_MODIFIERS} (?:{'|'.join(f'(?P<{name}>{words})' for name, words in _THINGS.items())})")
_NO_NOUN = w.pattern(r"(?: (?:more|other|of (?:them|these|those|whom|which|the(?= dead| injured| missing))))*")
_NAME = r"(?-i:[A-ZÀ-Ý])[\w’'.-]*(?: (?-i:[A-ZÀ-Ý])[\w’'-]*){0,3}"
_ASIDE = (
    r" ?\([^()]{0,90}\)|\)| ?[–—][^–—]{1,90}[–—]| and (?:[\d,]+ )?(?:businesses|\w*buildings)"
    r"|,? (?:including|most(?:ly)?|many|among them|of whom|[\w,]+ of (?:them|whom))\b[^.;]{0,90}?,(?! ?\d)"
    rf"|,? (?:or |from |in )(?:[a-z]+ ){{0,2}}\d[\d,.]* (?:{w.PEOPLE}|{w.FAMILIES}),?"
    rf"| (?:in|from|across) (?:the |\w+ )?(?:{_NAME}(?: (?:county|province|district|department|region|parish|alone))?"
    r"|country|departments|provinces|districts|regions)"
)
_STATE = "|".join(f"(?P<{measure.name}>{words})" for measure, words in w.STATES.items())
_STATE_AFTER = w.pattern(rf"(?:{_ASIDE}| {w.LINK}){{0,9}}?:? (?:{_STATE})")
_ANY_STATE = w.pattern(rf"\b(?:{_STATE})")
_AND_SHELTERED = w.pattern(rf"(?:,? and| {w.LINK}){{0,5}}? {w.STATES[Measure.SHELTERED]}")
_TWO_STATES = w.pattern(
    rf"(?: and/or| or| and| ?/) ?(?:\w+ly )?(?:{_STATE}|flooded|affected)(?! (?:\w+ ){{0,2}}\d)"
    rf"| \(\d[\d,]*\),? (?:and |or )?(?:\w+ly )?\w+ed \(\d"  # "900 homes are destroyed (200) or damaged (700)"
)
_VERB = "|".join(f"(?P<{measure.name}>{words})" for measure, words in w.VERBS.items())
_VERB_BEFORE = w.pattern(rf"\b(?:{_VERB})(?: (?:another|a further|an additional|a total of))? $")
_TWO_VERBS = w.pattern(
    r"(?:damag|destroy|kill|injur|flood)\w+ (?:and/or|or|and) (?:\w+ly )?(?:damag|destroy|kill|injur)\w+ $"
)
_HOSTING_BEFORE = w.pattern(rf"{w.SHELTER}[^;]*\b(?:{w.HOSTING})(?: a total of)? $")
_ENDS_PHRASE = w.pattern(
    r" ?$|[.,;:)!]| [(–|/-]| (?:ones|confirmed|reported|and|in|as|on|at|across|so|since|after|while"
    r"|with|from|by|when|but|to|according|overnight|today|yesterday|following|nationwide|due)\b"
)
_LIVES_LOST = w.pattern(r"\b(?:claim\w*|lost|loss|cost|took|taken)\b")

# "The death toll has risen from 12 to", "Houses destroyed:"
_LEADS_TO_VALUE = w.pattern(
    r"(?:\b(?:toll|count|tally|number|total)\b[^.;]{0,90}?\b(?:to|at|is|was|now|of|reach\w+|hits?|tops?|passe[sd]"
    r"|surpass\w+|exceed\w+|risen|rose)|[:=–(]| -"
    r"|\b(?:r[io]se[ns]?|increased|climbed|fell|fallen|dropped)(?: from [\d,]+)? to"
    r"|stands? at|stood at|totall?(?:ed|s)?) ?$"
)
_NEW_TOTAL = w.pattern(r"\b(?:bring|tak|rais|push)\w+ the (?:\w+ )?(?:total|toll|tally|number)(?: \w+){0,2} to $")
_BARE_LABEL = w.pattern(r"(?:[a-z]+ ){1,3}")  # "Deaths 43"
_LEADING_LABEL = w.pattern(r"([a-z][a-z /&]{2,40}):")
_HOMES_AT_END = w.pattern(rf"(?:(?:,| and|, and) \d[\d,]* (?:\w+ly )?\w+ed)+ {w.HOMES}")  # "4 damaged and 2 lost homes"
_OTHER_UNIT = w.pattern(r" ?(?:\(|, or | or )(?:[a-z.]+ )?")  # "900 people (200 families)"
_LABEL_NOUNS = {measure: w.pattern(rf"\b{words}") for measure, words in w.NOUNS.items()}
_OTHER_THINGS = w.pattern(
    r"livestock|animal|cattle|poultry|\brate\b|%|per ?cent|\bkits?\b|funding|\bUSD?\b|\bsites\b|\bage\b|\bdate\b|cases"
)


@dataclass(frozen=True)
class Reading:
    measures: tuple[Measure, ...]
    thing: str  # a key of _THINGS, or empty where no noun is given
    reach: int  # characters after the number


def find_counts(text: str, lead_in: str = "") -> list[Count]:
    """The measures that one sentence gives. `lead_in` is the heading or line above, which may hold the noun."""
    counts: list[Count] = []
    label = _LEADING_LABEL.match(text)
    thing = "homes" if re.search(w.HOMES, label[1] if label else lead_in, re.I) else ""
    previous_end = 0
    for number in find_numbers(text):
        before, after = text[max(0, number.lead - _WINDOW) : number.lead], text[number.end : number.end + _WINDOW]
        own_words = text[max(previous_end, number.lead - _WINDOW) : number.lead]
        reading = _read(before, own_words, after, thing)
        if not reading.measures and counts and counts[-1].measure and _NEW_TOTAL.search(before):
            reading = Reading((counts[-1].measure,), thing, 0)
        elif not reading.measures and counts and _restates(counts[-1], reading, text, number):
            measures = tuple(c.measure for c in counts if c.measure and c.start == counts[-1].start)
            reading = Reading(measures, reading.thing, reading.reach)
        thing = thing if before.endswith("(") and thing else reading.thing or thing
        reach = number.end + reading.reach
        for measure in reading.measures:
            is_loose = bool(w.LOOSE.search(own_words[-22:] + after[: reading.reach])) and measure != Measure.SHELTERED
            counts.append(_count(measure, number, reach, reading.thing, is_loose))
        previous_end = reach if reading.measures else previous_end
    return counts


def label_measure(label: str) -> Measure | None:
    """The measure that a column's header or a key figure's label names, if it names just one."""
    if _OTHER_THINGS.search(label):
        return None
    has_homes = bool(re.search(w.HOMES, label, re.I))
    named = {measure for measure, noun in _LABEL_NOUNS.items() if noun.search(label)}
    named |= {Measure[state.lastgroup or ""] for state in _ANY_STATE.finditer(label)}
    if re.search(r"\b(?:lives lost|loss of life)\b", label, re.I):
        return Measure.DEAD
    if (
        re.search(r"shelter(?:ed)? (?:population|occupancy)|populations? (?:at|in|of) .{0,30}shelters", label, re.I)
        or Measure.SHELTERED in named
    ):
        named = named - {Measure.DISPLACED} | {Measure.SHELTERED}
    named = {measure for measure in named if measure.counts_homes == has_homes}
    return named.pop() if len(named) == 1 else None


def _restates(last: Count, reading: Reading, text: str, number: Number) -> bool:
    """Whether the number gives the last count again, as families for people or people for families."""
    other_unit = "people" if last.in_families else "families"
    return reading.thing == other_unit and bool(_OTHER_UNIT.fullmatch(text, last.reach, number.lead))


def _count(measure: Measure, number: Number, reach: int, thing: str, is_loose: bool) -> Count:
    count = Count(measure, number.value, number.bound, number.start, number.end, reach, is_loose=is_loose)
    count.in_families = thing == "families"
    return count


def _read(before: str, own_words: str, after: str, earlier_thing: str) -> Reading:
    """`own_words` is the end of `before`, back to the last count. `earlier_thing` stands in for a missing noun."""
    noun = _NOUN.match(after)
    adjective = _ANY_STATE.search(noun["modifiers"]) if noun else None
    # In "3 dead as homes flood" the noun belongs to what follows.
    if noun and adjective and noun["modifiers"][adjective.end() :].strip():
        noun = adjective = None
    phrase = noun or _NO_NOUN.match(after)
    thing, end = (noun.lastgroup or "") if noun else "", phrase.end() if phrase else 0
    if earlier_thing == "homes" and after[:end] == " others":
        thing = "homes"
    if thing == "lives":
        return Reading((Measure.DEAD,) if _LIVES_LOST.search(before[-30:] + after[: end + 25]) else (), "people", end)
    if thing in Measure.__members__:
        return _fitted(Measure[thing], "people", after, end)
    verb = None if _TWO_VERBS.search(own_words) else _VERB_BEFORE.search(own_words)
    if (state := _STATE_AFTER.match(after, end)) and not _is_adjective(state, after, thing):
        if _TWO_STATES.match(after, state.end()) and not _AND_SHELTERED.match(after, state.end()):
            return Reading((), thing, end)
        measure, other = _measure(state), adjective or verb
        is_displaced = other and _measure(other) is Measure.DISPLACED and not w.LOOSE.search(other[0])
        is_hosted = measure is Measure.DISPLACED and _HOSTING_BEFORE.search(before)
        if (measure is Measure.SHELTERED and is_displaced) or is_hosted:
            return Reading((Measure.DISPLACED, Measure.SHELTERED), thing, state.end())
        if not thing and measure.counts_homes:
            thing = "homes" if _HOMES_AT_END.match(after, state.end()) else earlier_thing
        elif not thing and earlier_thing == "families" and not before.endswith(", "):
            thing = earlier_thing
        return _fitted(measure, thing, after, state.end())
    if adjective:
        return _fitted(_measure(adjective), thing, after, end)
    if not noun and not _ENDS_PHRASE.match(after, end):
        return Reading((), "other" if re.match(rf" (?!{w.LINK})\w+s\b| \w+ \w+s\b", after) else "", 0)
    if verb:
        return _fitted(_measure(verb), thing or (earlier_thing if _measure(verb).counts_homes else ""), after, end)
    if noun and _HOSTING_BEFORE.search(before):
        return _fitted(Measure.SHELTERED, thing, after, end)
    return _read_label(own_words, after[:end], earlier_thing) or Reading((), thing, end)


def _read_label(own_words: str, noun: str, earlier_thing: str) -> Reading | None:
    """A value that follows its label: "The death toll rose to 12", "Injured: 12", "destroyed (12)"."""
    lead = _LEADS_TO_VALUE.search(own_words) or _BARE_LABEL.fullmatch(own_words)
    if not lead:
        return None
    label = own_words
    if lead[0].strip() == "(":
        words = re.split(r"[,;)]", own_words)[-1].split()
        # "Deaths were reported in Alton (12)"
        label = " ".join(own_words.split()[:2] if words[-2:-1] and words[-2].istitle() else words[-3:])
    elif lead[0].strip() in ":=–-":
        label = re.split(r"[;|]|\d(?!.*\bto $)", own_words)[-1]
    measure = label_measure(label + noun) or (label_measure(f"homes {label}") if earlier_thing == "homes" else None)
    if measure is None:
        return None
    thing = "homes" if measure.counts_homes else "families" if re.search(w.FAMILIES, label + noun, re.I) else ""
    return Reading((measure,), thing, len(noun))


def _measure(match: re.Match[str]) -> Measure:
    return Measure[match.lastgroup or ""]


def _is_adjective(state: re.Match[str], after: str, thing: str) -> bool:
    """In "70 damaged buildings" buildings are counted, whatever came before."""
    is_close = not thing and len(state[0]) < 25 and not _ENDS_PHRASE.match(after, state.end())
    return is_close and _measure(state).counts_homes


def _fitted(measure: Measure, thing: str, after: str, end: int) -> Reading:
    """The reading, if the measure fits the thing. People displaced to shelters count under both."""
    if measure.counts_homes != (thing == "homes"):
        return Reading((), thing, end)
    if measure is Measure.DISPLACED and (shelter := _AND_SHELTERED.match(after, end)):
        is_evacuation = bool(w.LOOSE.search(after[:end]))
        return Reading((Measure.SHELTERED,) if is_evacuation else (measure, Measure.SHELTERED), thing, shelter.end())
    return Reading((measure,), thing, end)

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
_NO_NOUN = w.pattern(r"(?: (?:more|other|of (?:them|these|those|whom|which)))*")
_ASIDE = (
    r" ?\([^()]{0,90}\)|\)|,? (?:including|most(?:ly)?|many|among them|of whom)\b[^.;]{0,90}?,(?! ?\d)"
    rf"|,? (?:or |from |in |and )(?:[a-z]+ ){{0,2}}\d[\d,.]* (?:{w.PEOPLE}|{w.FAMILIES}),?| and (?:businesses|\w*buildings)"
    r"| (?:in|from|across) (?:the |\w+ )?(?:(?-i:[A-ZÀ-Ý])[\w’'.-]*(?: (?-i:[A-ZÀ-Ý])[\w’'-]*){0,3}"
    r"(?: (?:county|province|district|department|region|parish|alone))?|country|departments|provinces|districts|regions)"
)
_STATE = "|".join(f"(?P<{measure.name}>{words})" for measure, words in w.STATES.items())
_STATE_AFTER = w.pattern(rf"(?:{_ASIDE}| {w.LINK}){{0,9}}?:? (?:{_STATE})")
_ANY_STATE = w.pattern(rf"\b(?:{_STATE})")
_AND_SHELTERED = w.pattern(rf"(?:,? and| {w.LINK}){{0,5}}? {w.STATES[Measure.SHELTERED]}")
_TWO_STATES = w.pattern(rf"(?: and/or| or| and| ?/) ?(?:\w+ly )?(?:{_STATE})(?! (?:\w+ ){{0,2}}\d)")
_VERB = "|".join(f"(?P<{measure.name}>{words})" for measure, words in w.VERBS.items())
_VERB_BEFORE = w.pattern(rf"\b(?:{_VERB})(?: (?:another|a further|an additional|a total of))? $")
_TWO_VERBS = w.pattern(
    r"(?:damag|destroy|kill|injur)\w+ (?:and/or|or|and) (?:\w+ly )?(?:damag|destroy|kill|injur)\w+ $"
)
_HOSTING_BEFORE = w.pattern(rf"{w.SHELTER}[^;]*\b(?:{w.HOSTING})(?: a total of)? $")
_ENDS_PHRASE = w.pattern(
    r"$|[.,;:)]| [(–|-]| (?:and|in|as|on|at|across|so|since|after|while|with|from|by|when|but|to)\b"
)
_LIVES_LOST = w.pattern(r"\b(?:claim\w*|lost|loss|cost|took|taken)\b")

# "The death toll has risen from 12 to", "Houses destroyed:"
_LEADS_TO_VALUE = w.pattern(
    r"(?:\b(?:toll|count|tally|number|total)\b[^.;]{0,90}?\b(?:to|at|is|was|now|of|reach\w+|hits?|tops?|passe[sd]"
    r"|surpass\w+|exceed\w+)|[:=–]| -|\b(?:r[io]se[ns]?|increased|climbed|fell|fallen|dropped)(?: from [\d,]+)? to"
    r"|stands? at|stood at|totall?(?:ed|s)?) ?$"
)
_NEW_TOTAL = w.pattern(r"\b(?:bring|tak|rais|push)\w+ the (?:\w+ )?(?:total|toll|tally|number)(?: \w+){0,2} to $")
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
    counts = []
    thing = "homes" if re.search(w.HOMES, lead_in, re.I) else ""
    previous_end = 0
    for number in find_numbers(text):
        before, after = text[max(0, number.lead - _WINDOW) : number.lead], text[number.end : number.end + _WINDOW]
        own_words = text[max(previous_end, number.lead - _WINDOW) : number.lead]
        reading = _read(before, own_words, after, thing)
        if not reading.measures and counts and counts[-1].measure and _NEW_TOTAL.search(before):
            reading = Reading((counts[-1].measure,), thing, 0)
        thing = reading.thing or thing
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
    if re.search(r"shelter(?:ed)? (?:population|occupancy)", label, re.I) or Measure.SHELTERED in named:
        named = named - {Measure.DISPLACED} | {Measure.SHELTERED}
    named = {measure for measure in named if measure.counts_homes == has_homes}
    return named.pop() if len(named) == 1 else None


def _count(measure: Measure, number: Number, reach: int, thing: str, is_loose: bool) -> Count:
    count = Count(measure, number.value, number.bound, number.start, number.end, reach, is_loose=is_loose)
    count.in_families = thing == "families"
    return count


def _read(before: str, own_words: str, after: str, earlier_thing: str) -> Reading:
    noun = _NOUN.match(after)
    # In "3 dead as homes flood" the noun belongs to what follows.
    if noun and (state := _ANY_STATE.search(noun["modifiers"])) and noun["modifiers"][state.end() :].strip():
        noun = None
    thing = noun.lastgroup or "" if noun else ""
    end = (noun or _NO_NOUN.match(after)).end()  # type: ignore[union-attr]
    if thing == "lives":
        return Reading((Measure.DEAD,) if _LIVES_LOST.search(before[-30:] + after[: end + 25]) else (), "people", end)
    if thing in Measure.__members__:
        return _with_shelter(Measure[thing], "people", after, end)
    if state := _STATE_AFTER.match(after, end):
        # "70 damaged buildings" counts buildings, whatever came before.
        is_adjective = not noun and state.end() - end < 25 and not _ENDS_PHRASE.match(after, state.end())
        measure = Measure[state.lastgroup or ""]
        if _TWO_STATES.match(after, state.end()) and not _AND_SHELTERED.match(after, state.end()):
            return Reading((), thing, end)
        if not (is_adjective and measure.counts_homes):
            own = (noun and _ANY_STATE.search(noun["modifiers"])) or _VERB_BEFORE.search(own_words)
            if measure is Measure.SHELTERED and own and own.lastgroup == Measure.DISPLACED.name:
                return Reading((Measure.DISPLACED, Measure.SHELTERED), thing, state.end())
            implied = (
                earlier_thing
                if measure.counts_homes or (earlier_thing == "families" and not before.endswith(", "))
                else ""
            )
            return _with_shelter(measure, thing or implied, after, state.end())
    if noun and (state := _ANY_STATE.search(noun["modifiers"])):
        return _with_shelter(Measure[state.lastgroup or ""], thing, after, end)
    if not noun and not _ENDS_PHRASE.match(after, end):
        return Reading((), "other" if re.match(rf" (?!{w.LINK})\w+s\b| \w+ \w+s\b", after) else "", 0)
    if (verb := _VERB_BEFORE.search(own_words)) and not _TWO_VERBS.search(own_words):
        measure = Measure[verb.lastgroup or ""]
        return _with_shelter(measure, thing or (earlier_thing if measure.counts_homes else ""), after, end)
    if noun and _HOSTING_BEFORE.search(before):
        return _with_shelter(Measure.SHELTERED, thing, after, end)
    if lead := _LEADS_TO_VALUE.search(own_words):
        label = re.split(r"[;|]|\d(?!.*\bto $)", own_words)[-1] if lead[0].strip() in ":=–-" else own_words
        if (named := label_measure(f"{label} {after[:end]}")) or (
            named := (earlier_thing == "homes" and label_measure(f"homes {label}")) or None
        ):
            return Reading((named,), "families" if re.search(w.FAMILIES, label + after[:end], re.I) else "", end)
    return Reading((), thing, end)


def _with_shelter(measure: Measure, thing: str, after: str, end: int) -> Reading:
    """The reading, if the measure fits the thing. People displaced to shelters count under both."""
    if measure.counts_homes != (thing == "homes"):
        return Reading((), thing, end)
    if measure is Measure.DISPLACED and (shelter := _AND_SHELTERED.match(after, end)):
        is_evacuation = bool(w.LOOSE.search(after[:end]))
        return Reading((Measure.SHELTERED,) if is_evacuation else (measure, Measure.SHELTERED), thing, shelter.end())
    return Reading((measure,), thing, end)

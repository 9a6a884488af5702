"""Whose figure a count is: the whole area's, a place's, a group's, or nobody's yet."""

import re
from collections.abc import Sequence

from reports.figures import wording as w
from reports.figures.measures import Count, Measure, Scope, Spot
from reports.figures.numbers import find_numbers, without_bound

_MODAL = (
    r"\b(?:could|(?-i:may)|might|would|will|should|if|expect\w*|project(?:ed|ions?)|forecast\w*|likely|potential\w*"
    r"|at risk|plan(?:s|ned|ning)?|aims?|target\w*|capacity|scenario|predict\w*|can|able to|ready to|enough|need to be)\b"
)
_PLANNED = w.pattern(_MODAL)
_NEW_CLAUSE = w.pattern(r";|\b(?:but|while|whereas|although|after|so far|bringing|already)\b|, (?:and|with)\b")
_PARTITIVE = w.pattern(
    r"\b(?:including|includes?|(?:of|among) (?:whom|which|these|those|them|the \w+)),?(?: are| were)? $"
)
_FURTHER = w.pattern(r"\b(?:another|an additional|a further) $")
_FORMER = w.pattern(r"\b(?:(?:up|down|risen?|rose|increased?) (?:from|by)|compared (?:to|with)|previously reported) $")
_SUBSET_WORDS = w.pattern(
    rf"\b(?:{w.GROUP}|new(?:ly)?\b|additional|further|of (?:them|whom|which|these|those)\b)"
    rf"|^ more (?:{w.PEOPLE}|deaths|fatal)"
)
_RECENT = w.pattern(r"\b(?:in|over|during) the (?:last|past) 24 hours|since the (?:last|previous) (?:report|update)")
_RELIEF_BEFORE = w.pattern(
    r"\b(?:reach(?:ed|ing)|assist\w+|support\w*|serv(?:ed|ing)|benefit\w*|cover\w*|distribut\w+|deliver\w+|provid\w+"
    r"|treated|received|visit\w*|survey\w*|interview\w*|repair\w*|rebuil\w+|(?:kits|meals|food|water|items|aid) (?:to|for))\b"
)
_RELIEF_AFTER = w.pattern(
    rf"(?: {w.LINK})* (?:received|benefit\w+|assisted|reached|supported|provided|returned|repaired|rebuilt|found alive)\b"
)
_NAMED_ROW_PART = w.pattern(rf"\b(?:{w.GROUP}|new\b|male|female|previous|change|24 ?h|reached|assisted|outside)")
_DENIED = w.pattern(r"\b(?:den(?:y|ied|ies)|rumou?rs?|false(?:ly)?|unfounded|incorrect\w*|erroneous\w*|fake)\b")
_MANY_COUNTRIES = w.pattern(
    r"\b(?:across|throughout|in) (?:the )?(?:Caribbean|(?:\w+ ){0,2}countries)\b|\b(?:region-?wide|regionally|worldwide|globally)"
)
_WHOLE_AREA = w.pattern(
    r"\b(?:nation(?:wide|ally|al (?:death )?(?:toll|total))|country-?wide|state-?wide|(?:across|throughout) the (?:country|state))\b"
)
_MOSTLY = w.pattern(
    r"\b(?:most(?:ly)?|mainly|majority|primarily|particularly|especially|notably|largely|including|half|many)\b"
)
_ENDS_CLAUSE = w.pattern(r";|\b(?:while|whereas|but|according to|said|says)\b")
_LOCATING = w.pattern(r"\b(?:in|at|near|across|from|of|throughout|around|on)\b[^,;]{0,40}$|[(:–-] ?$")
_UNKNOWN_PLACE = re.compile(
    r"\b[Ii]n (?:the )?(?:(?:village|town|commune|locality|district|municipality|city|neighbou?rhood) of [A-Z]"
    r"|[A-Z][\w’'-]+ (?i:village|commune|district|county|parish|province|department|municipality|township)\b)"
    r"|\bin (?:this|that|the same) (?:village|town|commune|district|department|shelter|site)\b"
)
_LOOK_BACK = 250  # characters
_MANY_PLACES = 3  # a list this long says where the disaster struck, and does not narrow the figure


def sentence_scope(count: Count, sentence: str, counts: Sequence[Count]) -> Scope:
    """What the sentence's wording makes of the count, apart from places and events."""
    before, own = (
        without_bound(sentence[max(0, count.start - _LOOK_BACK) : count.start]),
        sentence[count.end : count.reach],
    )
    clause = _NEW_CLAUSE.split(before)[-1]
    if _PLANNED.search(clause[-70:] + own) or _DENIED.search(clause):
        return Scope.PLANNED
    named = re.sub(r"\(.*?\)|, .*,", "", own)
    # "Including 25" and "another 12" are parts of their own measure, but may be the whole of a new one.
    earlier = {other.measure for other in counts if other.start < count.start}
    is_repeat = count.measure in earlier
    is_part = (is_repeat and _PARTITIVE.search(before)) or ((is_repeat or not earlier) and _FURTHER.search(before))
    if is_part or _FORMER.search(before) or _SUBSET_WORDS.search(named) or _RECENT.search(clause):
        return Scope.PART
    is_served = count.measure not in (Measure.DEAD, Measure.MISSING) and not re.search(
        r"\b(?:were|are|have|remain)\b", own
    )
    if is_served and _RELIEF_BEFORE.search(clause) and not re.search(r"(?i)(?:toll|number|total)\b", clause):
        return Scope.PART
    return Scope.PART if _RELIEF_AFTER.match(sentence, count.reach) else Scope.TOTAL


def label_scope(label: str) -> Scope:
    return Scope.PLANNED if _PLANNED.search(label) else Scope.PART if _NAMED_ROW_PART.search(label) else Scope.TOTAL


def locate(count: Count, sentence: str, spots: Sequence[Spot], counts: Sequence[Count]) -> bool:
    """Give the count the place that its sentence ties it to. False if the sentence leaves that open."""
    stop = _end_of_own_words(count, sentence, counts)
    after = [
        spot for spot in spots if count.end <= spot.start < stop and _LOCATING.search(sentence, count.end, spot.start)
    ]
    if after:
        after = [spot for spot in spots if after[0].start <= spot.start < stop]
    start = sentence.rfind(";", 0, count.start) + 1
    # A place that follows an earlier figure is that figure's, unless a new clause opens with it.
    first = min((other.start for other in counts if other.start >= start), default=count.start)
    before = [spot for spot in spots if start <= spot.start < count.start]
    opening = [
        spot for spot in before if spot.start > first and re.search(r"(?:,|and|while) in $", sentence[: spot.start])
    ]
    before = opening[-1:] or [spot for spot in before if spot.start < first]
    own = sentence[start:first] + sentence[count.start : stop]
    if _MANY_COUNTRIES.search(own) and not after and not any(spot.covers_area for spot in before):
        _narrow(count, Scope.ELSEWHERE)
    elif after or before:
        set_place(count, after or before)
        if after and len(before) == 1 and before[0].outside_area and not any(spot.covers_area for spot in after):
            set_place(count, before)
    elif _UNKNOWN_PLACE.search(own):
        _narrow(count, Scope.PART)
    else:
        return False
    if _WHOLE_AREA.search(sentence[max(start, count.start - 40) : stop]) and count.scope is Scope.PLACE:
        count.scope, count.place_id = Scope.TOTAL, None
    return True


def set_place(count: Count, spots: Sequence[Spot]) -> None:
    """Narrow the count to the places named with it."""
    outside = [spot for spot in spots if spot.outside_area]
    inside = [spot for spot in spots if not spot.outside_area and not spot.covers_area]
    if outside and (not inside or any(spot.level == 0 for spot in outside)):
        _narrow(count, Scope.ELSEWHERE, outside[0].place_id if len(outside) == len(spots) else None)
    elif inside:
        finest = {spot.place_id for spot in inside if spot.level == max(other.level for other in inside)}
        if len(finest) == 1:
            _narrow(count, Scope.PLACE, finest.pop())
        elif len(finest) < _MANY_PLACES or min(spot.level for spot in inside) > 2:
            _narrow(count, Scope.PART)


def _narrow(count: Count, scope: Scope, place_id: int | None = None) -> None:
    if count.scope is Scope.TOTAL or (scope is Scope.ELSEWHERE and count.scope in (Scope.PLACE, Scope.PART)):
        count.scope = scope
    count.place_id = place_id


def _end_of_own_words(count: Count, sentence: str, counts: Sequence[Count]) -> int:
    """In "3 dead and 5 hurt in Alton" the place is both figures'. In "3 dead, 2 in Alton" it is not the first's."""
    reach = count.reach
    others = {other.start: other for other in counts if other.measure is not count.measure}
    ends = [found.start() for words in (_MOSTLY, _ENDS_CLAUSE) if (found := words.search(sentence, reach))]
    for number in find_numbers(sentence):
        if number.start >= reach:
            between = sentence[reach : number.lead]
            if number.start in others and re.fullmatch(r",? (?:and )?(?:[a-z]+(?:ed|ing) )?", between):
                reach = others[number.start].reach
            elif not re.search(r"\b(?:in|across) $", between):
                return min([*ends, number.lead])
    return min([*ends, len(sentence)])

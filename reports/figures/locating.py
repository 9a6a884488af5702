"""Which of a sentence's places each of its counts belongs to."""

import re
from collections.abc import Sequence
from dataclasses import replace

from reports.figures import wording as w
from reports.figures.measures import Count, Scope, Spot
from reports.figures.numbers import Number, find_numbers

_MANY_COUNTRIES = w.pattern(
    r"\b(?:across|throughout|in) (?:the )?(?:[\w-]+ ){0,2}(?:Caribbean|Africa|Asia|Europe|Pacific|countries)\b"
    r"|\b(?:region-?wide|regionally|worldwide|globally)"
)
_MOSTLY = w.pattern(
    r"\b(?:most(?:ly)?|mainly|majority|primarily|particularly|especially|notably|largely|including|half|many)\b"
)
_ENDS_CLAUSE = w.pattern(r";|\b(?:while|whereas|but|according to|said|says|bringing|taking the|before (?:\w+ing))\b")
_LOCATING = w.pattern(r"\b(?:in|at|near|across|from|of|throughout|around|on)\b[^,;]{0,40}$|[(:–-] ?$")
_OPENS_CLAUSE = w.pattern(r"(?:,|\band|\bwhile|\bwhereas|\bbut|\bwith) (in )?(?:the )?$")
_REPORTS = w.pattern(r":| (?:ha[sd]|have|counts?|reports?|saw|\w+ed)\b")
_ASIDE_PLACE = w.pattern(r"\b(?:unlike|than(?: in)?|compared (?:to|with)) (?:the )?$")
_JOINS_LIST = w.pattern(r"(?: [a-z]+)?(?:,| and| &|, and| ?\(|\), |\) and| ?/)? ?(?:the )?")
_UNKNOWN_PLACE = re.compile(
    r"\b[Ii]n (?:the )?(?:(?:village|town|commune|locality|district|municipality|city|neighbou?rhood) of [A-Z]"
    r"|[A-Z][\w’'-]+ (?i:village|commune|district|county|parish|province|department|municipality|township)\b)"
    r"|\b(?i:in|at) (?:this|that|the same|one) (?:village|town|commune|district|department|shelter|site|camp)\b"
)
_THEN_PLACE = w.pattern(
    r"\)?(?: (?:of (?:them|whom|which|these)|more|others?|were|was|\w+ed))* (?:in|near|at|from) (?:the )?"
)
_AFTER_PLACE = w.pattern(r"(?: [a-z]+)?(?: ?[-–:] | \()")
_ENDS_ENTRY = w.pattern(rf"(?: {w.PEOPLE})?(?:[),;.]| and |$)")
_LISTS_PLACES = re.compile(r"(?: \w+)?\),? (?:and )?[A-ZÀ-Ý][^()]{0,30}\(\d")  # "Alton (7), Brigg (4)"
_DIVIDES = w.pattern(r"[^,;:(]{0,40}(?::|\(|,? (?:including|with|of wh\w+)\b)")
_VAGUE_AREA = w.pattern(r"\b(?:across|throughout|in) the (?:wider )?region\b")  # of this country, or of the world
_LEAD = 55  # characters
_MANY_PLACES = 3  # a list this long says where the disaster struck, and does not narrow the figure


def breakdowns(sentence: str, spots: Sequence[Spot], counts: Sequence[Count]) -> list[Count]:
    """The "25 in Alton" of "43 deaths, including 25 in Alton", and likewise "Alton (25)"."""
    parts = []
    is_running = False  # in "400 people in 9 shelters in Alton (7)" the list is of shelters
    for number in find_numbers(sentence) if counts else []:
        whole = next((count for count in reversed(counts) if count.start <= number.start), None)
        if whole is None or whole.start == number.start:
            is_running = True
            continue
        link = _THEN_PLACE.match(sentence, number.end)
        named = [spot for spot in spots if _AFTER_PLACE.fullmatch(sentence, spot.end, number.lead)]
        if link and any(0 <= spot.start - link.end() < 25 for spot in spots):
            parts.append(_part(whole, number))
        elif named and is_running and _ENDS_ENTRY.match(sentence, number.end):
            parts.append(_part(whole, number))
            set_place(parts[-1], named)
        else:
            is_running = False
    return parts


def locate(count: Count, sentence: str, spots: Sequence[Spot], counts: Sequence[Count]) -> None:
    """Give the count the place that its sentence ties it to, if there is one."""
    if count.is_located:
        return
    stop = _end_of_own_words(count, sentence, counts)
    after = [s for s in spots if count.end <= s.start < stop and _ends(_LOCATING, sentence, s, count.end)]
    after = [spot for spot in spots if after and after[0].start <= spot.start < stop]
    start = sentence.rfind(";", 0, count.start) + 1
    first = min(other.start for other in counts if other.start >= start)
    before = _places_before(count, sentence, spots, start, first)
    own = sentence[start:first] + sentence[count.start : stop]
    count.is_loose |= bool(_VAGUE_AREA.search(own))
    is_abroad = bool(before) and all(spot.outside_area for spot in before)
    if w.WHOLE_AREA.search(sentence[max(start, count.start - 40) : stop]):
        if countries := [spot for spot in before + after if spot.level == 0 or spot.outside_area]:
            set_place(count, countries[-1:])
    elif _MANY_COUNTRIES.search(own) and not after and not any(spot.covers_area for spot in before):
        narrow(count, Scope.ELSEWHERE)
        count.is_located = True
    elif after and not (is_abroad and len(before) == 1 and not any(spot.covers_area for spot in after)):
        set_place(count, after)
    elif before:
        set_place(count, before)
    elif _UNKNOWN_PLACE.search(own):
        narrow(count, Scope.PART)


def mark_sums(sentence: str, counts: Sequence[Count]) -> None:
    """A count that the sentence goes on to divide among countries is none of theirs."""
    for whole in [count for count in counts if count.measure and not count.is_located]:
        for part in counts:
            is_a_country = part.scope is Scope.ELSEWHERE or (part.scope is Scope.TOTAL and part.is_located)
            is_part = part.measure is whole.measure and part.value < whole.value and part.start > whole.reach
            if is_a_country and is_part and _DIVIDES.match(sentence, whole.reach):
                narrow(whole, Scope.ELSEWHERE)


def set_place(count: Count, spots: Sequence[Spot]) -> None:
    """Narrow the count to the places named with it."""
    outside = [spot for spot in spots if spot.outside_area]
    inside = [spot for spot in spots if not spot.outside_area and not spot.covers_area]
    count.is_located = True
    if outside and (not inside or any(spot.level == 0 for spot in outside)):
        narrow(count, Scope.ELSEWHERE, outside[0].place_id if len(outside) == len(spots) else None)
    elif inside:
        finest = {spot.place_id for spot in inside if spot.level == max(other.level for other in inside)}
        if len(finest) == 1:
            narrow(count, Scope.PLACE, finest.pop())
        elif len(finest) < _MANY_PLACES or min(spot.level for spot in inside) > 2:
            narrow(count, Scope.PART)


def narrow(count: Count, scope: Scope, place_id: int | None = None) -> None:
    if count.scope is Scope.TOTAL or (scope is Scope.ELSEWHERE and count.scope in (Scope.PLACE, Scope.PART)):
        count.scope = scope
    count.place_id = place_id


def _ends(words: re.Pattern[str], sentence: str, spot: Spot, start: int = 0) -> re.Match[str] | None:
    """Whether the words lead up to the place."""
    return words.search(sentence, max(start, spot.start - _LEAD), spot.start)


def _part(whole: Count, number: Number) -> Count:
    scope = Scope.PLANNED if whole.scope is Scope.PLANNED else Scope.TOTAL
    return replace(
        whole, value=number.value, bound=number.bound, start=number.start, end=number.end, reach=number.end, scope=scope
    )


def _places_before(count: Count, sentence: str, spots: Sequence[Spot], start: int, first: int) -> list[Spot]:
    """`start` is where the count's part of the sentence begins, and `first` where that part's first count stands."""
    earlier = [s for s in spots if s.start < count.start and not _ends(_ASIDE_PLACE, sentence, s)]
    # A place that follows an earlier figure is that figure's, unless a new clause opens with it.
    for spot in reversed([spot for spot in earlier if spot.start > first]):
        opening = _ends(_OPENS_CLAUSE, sentence, spot)
        is_subject = opening and (opening[1] or _REPORTS.match(sentence, spot.end) or spot.level == 0)
        if is_subject or sentence.startswith(", where ", spot.end):
            return [spot]
    before = [spot for spot in earlier if start <= spot.start < first]
    if not before:  # "Alton: 3 dead; 5 hurt"
        return [s for s in earlier[:1] if re.fullmatch(r"(?:In )?(?:the )?", sentence[: s.start], re.I)]
    if not any(spot.outside_area for spot in before):
        return before
    # "After Farland, the storm struck Norland, killing 25" speaks of the last place or list of places.
    at = len(before) - 1
    while at and _JOINS_LIST.fullmatch(sentence, before[at - 1].end, before[at].start):
        at -= 1
    return before[at:]


def _end_of_own_words(count: Count, sentence: str, counts: Sequence[Count]) -> int:
    """In "3 dead and 5 hurt in Alton" the place is both figures'. In "3 dead, 2 in Alton" it is not the first's."""
    reach = count.reach
    if any(count.start < other.start < reach and other.measure is count.measure for other in counts):
        return count.end  # "43 people, 25 of them in Alton, died"
    others = {o.start: o for o in counts if (o.measure, o.in_families) != (count.measure, count.in_families)}
    ends = [found.start() for words in (_MOSTLY, _ENDS_CLAUSE) if (found := words.search(sentence, reach))]
    for number in find_numbers(sentence):
        if number.start >= reach:
            between = sentence[reach : number.lead]
            if between.endswith("(") and _LISTS_PLACES.match(sentence, number.end):
                return reach
            if number.start in others and re.fullmatch(r",? (?:and )?(?:[a-z]+(?:ed|ing) )?", between):
                reach = others[number.start].reach
            elif not re.search(r"\b(?:in|across) (?:the )?$", between):
                return min([*ends, number.lead])
    return min([*ends, len(sentence)])

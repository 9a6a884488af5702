"""A whole report's figures, and its total for each measure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from language.sentences import sentences
from reports.extraction.document import Block, Kind
from reports.figures import wording as w
from reports.figures.context import LONGEST_SENTENCE, Span, block_counts
from reports.figures.events import Event
from reports.figures.locating import narrow, set_place
from reports.figures.measures import Bound, Count, Measure, Scope, Spot

Spots = Sequence[Sequence[Spot]]  # of each block
Found = list[tuple[int, Count]]  # each count with its block's index

_PAST = w.pattern(r"\b(?:at (?:the|its) height|peak(?:ed)?|initial(?:ly)?|earlier|previous(?:ly)?|originally)\b")
_PRESENT = w.pattern(r"\b(?:remain(?:s|ing)?|still|currently|now)\b")
_NATIONALITY = re.compile(
    r"\b[A-Z][a-z]+(?:an|ese|ish|i)(?= (?i:authorit|government|official|civil |police|red cross))"
)
_LONGEST_SUFFIX = 5
_ROUNDING = 0.05
_SMALLEST_REMAINDER = 0.05  # of the largest count; less than that is one site's


def report_counts(
    blocks: Sequence[Block],
    spots: Spots,
    *,
    title: str = "",
    first_year: int | None = None,
    quantities: Mapping[int, Sequence[Count]] | None = None,
    in_tables: Mapping[int, Sequence[Count]] | None = None,
) -> Found:
    """Every count. At most one for each measure and unit has the scope of a total.

    `first_year` is the earliest in which the disaster can have begun. `quantities` are each block's other counts,
    which are given a scope in the same way.
    """
    spots = _with_nationalities(blocks, spots)
    above = [[Span(blocks[at].text, spots[at]) for at in _lineage(blocks, index)] for index in range(len(blocks))]
    # A digest of the world's disasters says what this one is only in its own section.
    at_home = [
        block.text
        for block, own, spans in zip(blocks, spots, above, strict=True)
        if not _is_abroad(own if block.kind is Kind.HEADING else ()) and not any(_is_abroad(s.spots) for s in spans)
    ]
    event = Event.of(title, at_home, first_year)
    found: Found = []
    for index, block in enumerate(blocks):
        others = quantities.get(index, ()) if quantities else ()
        if others or block.cells or block.kind is Kind.LIST_ITEM or w.HINT.search(block.text):
            in_cells = in_tables.get(index, ()) if in_tables else ()
            found += [(index, c) for c in block_counts(block, spots[index], above[index], event, others, in_cells)]
    _place_by_paragraph(blocks, spots, found)
    _place_by_country(blocks, spots, found)
    _spread_other_events(found)
    _choose_totals(blocks, found)
    return found


def _with_nationalities(blocks: Sequence[Block], spots: Spots) -> Spots:
    """The "Cuban authorities" give Cuba's figures. The adjective is known by a country that the report names."""
    countries = {
        block.text[spot.start : spot.end].split()[0].title()[:-2]: spot
        for block, named in zip(blocks, spots, strict=True)
        for spot in named
        if spot.level == 0
    }
    extended = []
    for block, named in zip(blocks, spots, strict=True):
        adjectives = [
            replace(spot, start=word.start(), end=word.end())
            for word in _NATIONALITY.finditer(block.text)
            for stem, spot in countries.items()
            if word[0].startswith(stem) and len(word[0]) - len(stem) <= _LONGEST_SUFFIX
        ]
        extended.append(sorted([*named, *adjectives], key=lambda spot: spot.start))
    return extended


def _lineage(blocks: Sequence[Block], index: int) -> Iterator[int]:
    """The block's lead-in and headings, nearest first."""
    while (parent := blocks[index].parent) is not None:
        yield (index := parent)


def _is_abroad(spots: Sequence[Spot]) -> bool:
    return bool(spots) and all(spot.outside_area for spot in spots)


def _open(found: Found) -> Found:
    return [(index, count) for index, count in found if count.scope is Scope.TOTAL and not count.is_located]


def _place_by_paragraph(blocks: Sequence[Block], spots: Spots, found: Found) -> None:
    """Paragraphs that each open with one county and give the same measure are a tour of the counties."""
    topics = {}
    for index in {index for index, _ in _open(found)}:
        _, end = next(sentences(blocks[index].text, LONGEST_SENTENCE))
        named = {spot.place_id: spot for spot in spots[index] if spot.start < end and not spot.covers_area}
        if len(named) == 1:
            topics[index] = named.popitem()[1]
    toured = defaultdict(set)
    for index, count in _open(found):
        if index in topics and count.measure:
            toured[count.measure].add(topics[index].place_id)
    if any(len(places) > 1 for places in toured.values()):
        for index, count in _open(found):
            if index in topics:
                set_place(count, [topics[index]])


def _place_by_country(blocks: Sequence[Block], spots: Spots, found: Found) -> None:
    """In a report on several countries, a figure that names none goes on from the paragraph before, or is no total."""
    countries = [[spot for spot in named if spot.level == 0 or spot.covers_area] for named in spots]
    abroad = sum(spot.outside_area for named in countries for spot in named)
    at_home = sum(not spot.outside_area for named in spots for spot in named)
    if abroad < max(2, at_home / 2) or not any(count.scope is Scope.ELSEWHERE for _, count in found):
        return
    for index, count in _open(found):
        follows = index > 0 and not blocks[index].cells and blocks[index - 1].parent == blocks[index].parent
        named = [spot for spot in countries[index] if spot.start < count.start][-1:]
        named = named or (countries[index - 1] if follows else [])
        if named:
            set_place(count, named)
        else:
            narrow(count, Scope.PART)


def _spread_other_events(found: Found) -> None:
    """A large figure that one sentence gives to another event is the same figure where another gives it bare."""
    known = {(c.measure, c.value) for _, c in found if c.measure and c.scope is Scope.OTHER_EVENT and c.value >= 10**5}
    for _, count in found:
        if any(count.measure is measure and abs(count.value - value) <= _ROUNDING * value for measure, value in known):
            count.scope = Scope.OTHER_EVENT


def _choose_totals(blocks: Sequence[Block], found: Found) -> None:
    """A report gives parts without saying so, and repeats its totals rounded. The largest plain figure stands."""
    for measure, in_families in {(count.measure, count.in_families) for _, count in found if count.measure}:
        alike = [(index, c) for index, c in found if (c.measure, c.in_families) == (measure, in_families)]
        candidates = [(index, count) for index, count in alike if count.scope is Scope.TOTAL]
        if not candidates:
            continue
        greatest = max(count.value for _, count in candidates)
        merits = [_merit(blocks[index], count, greatest) for index, count in candidates]
        best_merit = max(merits)
        best = [count for (_, count), merit in zip(candidates, merits, strict=True) if merit == best_merit]
        largest = max(count.value for count in best)
        close = [count for count in best if count.value >= (1 - _ROUNDING) * largest]
        total = max(close, key=lambda count: (count.value % 100 != 0, count.bound is Bound.EXACT, count.value))
        largest_place = max((count.value for _, count in alike if count.scope is Scope.PLACE), default=0)
        for _, count in candidates:
            if count is not total or (total.value < largest_place and measure is not Measure.SHELTERED):
                count.scope = Scope.PART


def _merit(block: Block, count: Count, greatest: int) -> tuple[bool, ...]:
    clause = re.split(r"[.;] |, (?:but|and) |(?=\bnow\b)", block.text[max(0, count.start - 300) : count.start])[-1]
    # Only shelters empty, so only there can a smaller figure be the newer one.
    is_remainder = (
        count.measure is Measure.SHELTERED
        and _SMALLEST_REMAINDER * greatest <= count.value < (1 - _ROUNDING) * greatest
        and bool(_PRESENT.search(clause + block.text[count.end : count.reach]))
    )
    return not _PAST.search(clause), is_remainder, not count.is_loose, not block.from_ocr

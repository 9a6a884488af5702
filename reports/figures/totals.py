"""A whole report's figures, each read in the light of its paragraph and headings, and the totals among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reports.extraction.document import Block, Kind
from reports.figures import wording as w
from reports.figures.cells import find_cell_counts
from reports.figures.counts import find_counts
from reports.figures.events import Event
from reports.figures.measures import Bound, Count, Measure, Scope, Spot
from reports.figures.numbers import find_numbers
from reports.figures.scope import locate, sentence_scope, set_place

Spots = Mapping[int, Sequence[Spot]]  # by the block's index

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\bSt)(?<!\bNo)(?<!\bMt)(?<!\bapprox)[.!?][\"”’)]? (?=[A-Z0-9“\"(])| \| ")
_BREAKDOWN = w.pattern(
    r"(?: (?:of (?:them|whom|which|these)|more|others?|were|was|\w+ed))* (?:in|near|at|from) (?:the )?"
)
_PAST = w.pattern(
    r"\b(?:at (?:the|its) (?:peak|height)|peak(?:ed)?|initial(?:ly)?|earlier|previous(?:ly)?|originally)\b"
)
_FOREIGN_HISTORY = w.pattern(r"\b(?:histor\w+|(?:past|previous) (?:disasters|events|storms))\b")
_ROUNDING = 0.05


def sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield start, end.start() + 1
        start = end.end()
    yield start, len(text)


def lineage(blocks: Sequence[Block], index: int) -> Iterator[int]:
    """The block's lead-in and headings, nearest first."""
    while (parent := blocks[index].parent) is not None:
        yield (index := parent)


def report_counts(
    blocks: Sequence[Block], spots: Spots, event: Event, quantities: Mapping[int, list[Count]] | None = None
) -> list[tuple[int, Count]]:
    """Every count with its block's index. At most one for each measure and unit has the scope of a total.

    `quantities` are the other counts of each block, which are given a scope in the same way.
    """
    found = []
    for index, block in enumerate(blocks):
        others = quantities.get(index, []) if quantities else []
        if others or block.cells or w.HINT.search(block.text) or block.kind is Kind.LIST_ITEM:
            above = [(blocks[parent].text, spots.get(parent, ())) for parent in lineage(blocks, index)]
            found += [(index, count) for count in _block_counts(block, spots.get(index, ()), above, event, others)]
    _choose_totals(blocks, found)
    return found


def _block_counts(
    block: Block, spots: Sequence[Spot], above: list[tuple[str, Sequence[Spot]]], event: Event, others: list[Count]
) -> list[Count]:
    lead_in = above[0][0][-100:] if above else ""
    counts = find_cell_counts(block.cells, spots, lead_in)
    for count in counts:
        _apply_context(
            count,
            block.text,
            [],
            above,
            event,
            is_located=any(s.covers_area for s in spots) or count.place_id is not None,
        )
    taken = {count.start for count in counts}
    row_name = [spot for spot in spots if block.cells and spot.end <= block.cells[0].start + len(block.cells[0].text)]
    earlier: list[tuple[str, Sequence[Spot]]] = []
    for start, end in sentences(block.text):
        text = block.text[start:end]
        here = [
            replace(spot, start=spot.start - start, end=spot.end - start) for spot in spots if start <= spot.start < end
        ]
        own = [count for count in find_counts(text, lead_in) if count.start + start not in taken]
        for count in own:
            count.scope = sentence_scope(count, text, own)
        own += _breakdowns(text, here, own)
        taken |= {count.start + start for count in own}
        for count in (
            other.moved(-start) for other in others if start <= other.start < end and other.start not in taken
        ):
            count.scope = sentence_scope(count, text, own)
            own.append(count)
        for count in own:
            is_located = locate(count, text, here, own)
            _apply_context(count, text, earlier, [("", row_name), *above], event, is_located=is_located)
        counts += [count.moved(start) for count in own]
        earlier.insert(0, (text, here))
    return counts


def _breakdowns(text: str, spots: Sequence[Spot], counts: list[Count]) -> list[Count]:
    """The "25 in Alton" of "43 deaths, including 25 in Alton"."""
    extra = []
    for number in find_numbers(text) if counts else []:
        wholes = [count for count in counts if count.reach <= number.start]
        link = _BREAKDOWN.match(text, number.end)
        is_placed = link and any(0 <= spot.start - link.end() < 25 for spot in spots)
        if wholes and is_placed and all(count.start != number.start for count in counts):
            scope = Scope.PLANNED if wholes[-1].scope is Scope.PLANNED else Scope.TOTAL
            position = {"start": number.start, "end": number.end, "reach": number.end}
            extra.append(replace(wholes[-1], value=number.value, bound=number.bound, scope=scope, **position))  # type: ignore[arg-type]
    return extra


def _apply_context(
    count: Count,
    sentence: str,
    earlier: list[tuple[str, Sequence[Spot]]],
    above: list[tuple[str, Sequence[Spot]]],
    event: Event,
    *,
    is_located: bool,
) -> None:
    """What the sentence leaves open, the sentences before it settle, and then the headings."""
    clause = _own_clause(count, sentence, event)
    verdicts = (event.is_other(text) for text in [clause, *(text for text, _ in earlier + above)])
    is_other = next((verdict for verdict in verdicts if verdict is not None), False)
    if is_other or any(_FOREIGN_HISTORY.search(text) for text, _ in above if len(text) < 60):
        count.scope = Scope.OTHER_EVENT
    if is_located:
        return
    for distance, (text, spots) in enumerate(earlier + above):
        is_heading = distance >= len(earlier)
        # A town in an earlier sentence is no sign that this figure is the town's, unless a figure was given for it.
        if not is_heading and not (distance == 0 and re.match(r"In\b", text)):
            spots = [spot for spot in spots if spot.level == 0 or spot.covers_area]
        is_mixed = any(spot.covers_area for spot in spots) and any(spot.outside_area for spot in spots)
        if spots and not is_mixed:
            set_place(count, spots)
            return


def _own_clause(count: Count, sentence: str, event: Event) -> str:
    """A sentence that compares two events gives each figure to the one on its side of the comparison."""
    cuts = [
        cut.start()
        for cut in re.finditer(
            r"(?i);|\b(?:compared|than (?:in|during|the)|since|whereas|while|unlike|where|still recovering|adding to|on top of|in addition to)\b",
            sentence,
        )
    ]
    start = max((cut for cut in cuts if cut < count.start), default=0)
    clause = sentence[start : min((cut for cut in cuts if cut > count.start), default=len(sentence))]
    return clause if start == 0 or event.is_other(clause) is not None else sentence[: start + len(clause)]


def _choose_totals(blocks: Sequence[Block], found: list[tuple[int, Count]]) -> None:
    """A report gives parts without saying so, and repeats its totals rounded. The largest plain figure stands."""
    for measure, in_families in {(count.measure, count.in_families) for _, count in found if count.measure}:
        alike = [(index, c) for index, c in found if (c.measure, c.in_families) == (measure, in_families)]
        candidates = [(index, count) for index, count in alike if count.scope is Scope.TOTAL]
        if not candidates:
            continue
        merits = [_merit(blocks[index], count) for index, count in candidates]
        best = [count for (_, count), merit in zip(candidates, merits, strict=True) if merit == max(merits)]
        largest = max(count.value for count in best)
        close = [count for count in best if count.value >= (1 - _ROUNDING) * largest]
        total = max(close, key=lambda count: (count.value % 100 != 0, count.bound is Bound.EXACT, count.value))
        largest_place = max((count.value for _, count in alike if count.scope is Scope.PLACE), default=0)
        for _, count in candidates:
            if count is not total or (total.value < largest_place and measure is not Measure.SHELTERED):
                count.scope = Scope.PART


def _merit(block: Block, count: Count) -> tuple[bool, bool, bool]:
    is_past = bool(_PAST.search(re.split(r"[.;] |, (?:but|and) |\bnow\b", block.text[: count.start])[-1]))
    return not is_past, not count.is_loose, not block.from_ocr

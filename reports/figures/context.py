"""A block's counts, each read in the light of its sentence, then the sentences before it, then its headings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from language.sentences import sentences
from reports.extraction.document import Block
from reports.figures import wording as w
from reports.figures.counts import find_counts
from reports.figures.events import Event
from reports.figures.locating import breakdowns, locate, mark_sums, set_place
from reports.figures.measures import Count, Measure, Scope, Spot
from reports.figures.scope import sentence_scope

_HISTORY = w.pattern(r"\b(?:histor\w+|(?:past|previous) (?:disasters|events|storms)|lessons learn)")
_LONGEST_HEADING = 60  # characters
LONGEST_SENTENCE = 700  # characters; each count is compared with all else in its sentence
_NEAR = 12  # sentences that can bear on a later one, besides the paragraph's first


class Span(NamedTuple):
    """A sentence or a heading, with its places."""

    text: str
    spots: Sequence[Spot]


def block_counts(
    block: Block,
    spots: Sequence[Spot],
    above: Sequence[Span],
    event: Event,
    others: Sequence[Count],
    in_cells: Sequence[Count],
) -> list[Count]:
    """`above` holds the lead-in and the headings, nearest first. `others` are counts of none of the measures."""
    lead_in = above[0].text[-100:] if above else ""
    counts = list(in_cells)
    for count in counts:
        _set_event(count, block.text, above, event)
        _set_place(count, [], above)
    taken = {count.start for count in counts}
    name_end = block.cells[0].start + len(block.cells[0].text) if block.cells else 0
    above = [Span("", [spot for spot in spots if spot.end <= name_end]), *above]
    earlier: list[Span] = []
    spans = [(cell.start, cell.start + len(cell.text)) for cell in block.cells] or [(0, len(block.text))]
    cuts = [(at + a, at + b) for at, stop in spans for a, b in sentences(block.text[at:stop], LONGEST_SENTENCE)]
    for start, end in cuts:
        text = block.text[start:end]
        here = [replace(s, start=s.start - start, end=s.end - start) for s in spots if start <= s.start < end]
        own = [count for count in find_counts(text, lead_in) if count.start + start not in taken]
        for count in own:
            count.scope = sentence_scope(count, text, own)
        own += breakdowns(text, here, own)
        taken |= {count.start + start for count in own}
        for count in [c.moved(-start) for c in others if start <= c.start < end and c.start not in taken]:
            count.scope = sentence_scope(count, text, own)
            own.append(count)
        near = earlier[:_NEAR] + earlier[_NEAR:][-1:]
        for count in own:
            locate(count, text, here, own)
        mark_sums(text, own)
        for count in own:
            _set_event(count, text, [*near, *above], event, in_paragraph=len(near))
            _set_place(count, near, above, is_countrywide=bool(w.WHOLE_AREA.search(text)))
        counts += [count.moved(start) for count in own]
        earlier.insert(0, Span(text, here))
    return counts


def _set_event(count: Count, sentence: str, around: Sequence[Span], event: Event, in_paragraph: int = 0) -> None:
    own = event.is_other_at(sentence, count.start)
    verdicts = chain([own], (event.is_other(span.text) for span in around))
    is_recalled = any(_HISTORY.search(s.text) for s in around[in_paragraph:] if len(s.text) < _LONGEST_HEADING)
    # Where war or hunger is the backdrop, its standing figures are given bare. The disaster's come with its name.
    is_standing = event.has_backdrop and _is_standing(count, sentence)
    is_other = next((verdict for verdict in verdicts if verdict is not None), False)
    if is_other or (own is None and (is_standing or is_recalled)):
        count.scope = Scope.OTHER_EVENT


def _is_standing(count: Count, sentence: str) -> bool:
    is_idps = re.search(r"IDP|internally", sentence[count.end : count.reach], re.I) and count.value >= 100_000
    return bool(count.measure is Measure.DISPLACED and is_idps) or bool(w.LONG_RUNNING.search(sentence))


def _set_place(count: Count, earlier: Sequence[Span], above: Sequence[Span], *, is_countrywide: bool = False) -> None:
    scenes = [
        [spot for spot in span.spots if _sets_scene(span.text, spot, is_near=distance in (0, len(earlier) - 1))]
        for distance, span in enumerate(earlier)
    ]
    for spots in [*scenes, *(span.spots for span in above)]:
        spots = [spot for spot in spots if spot.covers_area or spot.outside_area or not is_countrywide]
        is_mixed = any(spot.covers_area for spot in spots) and any(spot.outside_area for spot in spots)
        if spots and not is_mixed and not count.is_located:
            set_place(count, spots)


def _sets_scene(sentence: str, spot: Spot, *, is_near: bool) -> bool:
    """Whether the sentences after this one speak of the place. A storm's landfall abroad does not make them.

    A place within the area does so only if it `is_near`: in the sentence just before, or in the paragraph's first.
    """
    opening = re.match(r"(?:In|Across) [^,]{0,60}|[^:\d]{0,40}:", sentence)
    opens = bool(opening and spot.start < opening.end())
    if spot.outside_area:
        return opens or sentence[: spot.start] in ("", "The ")
    return spot.covers_area or (opens and is_near)

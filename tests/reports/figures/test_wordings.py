import re
from pathlib import Path

import pytest

from reports.extraction.document import Block, Kind, set_parents
from reports.figures.events import Event
from reports.figures.measures import Scope, Spot
from reports.figures.totals import report_counts

LEVELS = {"Norland": 0, "Farland": 0, "Overia": 0, "Estmark": 1, "Wessen": 1, "Suden": 1, "Alton": 3, "Brigg": 3}
NAMES = list(LEVELS)
CASES = [line for line in Path(__file__).with_name("wordings.txt").read_text().splitlines() if "=>" in line]


def spots_in(text):
    return [
        Spot(*m.span(), NAMES.index(m[0]), m[0] == "Norland", m[0] in ("Farland", "Overia"), LEVELS[m[0]])
        for m in re.finditer("|".join(NAMES), text)
    ]


def figures_in(blocks):
    set_parents(blocks)
    spots = {index: spots_in(block.text) for index, block in enumerate(blocks)}
    return {
        f"{c.measure}={c.value}{'f' * c.in_families}{f'@{NAMES[c.place_id]}' if c.scope is Scope.PLACE else ''}"
        for _, c in report_counts(blocks, spots, Event("vera", "weather", 2030))
        if c.scope in (Scope.TOTAL, Scope.PLACE)
    }


@pytest.mark.parametrize("case", CASES)
def test_a_passage_gives_its_totals_and_subtotals(case):
    passage, wanted = case.split("=>")
    *headings, text = passage.strip().split(" // ")
    blocks = [*(Block(Kind.HEADING, heading) for heading in headings), Block(Kind.LIST_ITEM, text)]
    assert figures_in(blocks) == set(wanted.split())

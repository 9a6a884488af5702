from pathlib import Path

import pytest

from importing.figure_tables import Holds, table_holds
from places.gazetteer.divisions import bare_name
from places.lists.finding import ListFinder
from places.models import Place
from reports.extraction import extract
from reports.figures.measures import Scope
from reports.tables.figures import table_figures
from tests.factories import make_incident

CASES = Path(__file__).with_name("cases.txt").read_text().split("\n== ")[1:]


def written(count):
    place = f"@{bare_name(Place.objects.get(pk=count.place_id).name)}" if count.place_id else ""
    return f"{count.measure}={count.value}{'f' * count.in_families}{place}{'?' * bool(count.doubt)}"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.splitlines()[0])
def test_a_table_gives_its_figures_and_says_what_it_left(db, tmp_path, case):
    title, *lines = case.strip().splitlines()
    path = tmp_path / "table.csv"
    path.write_text("\n".join(line for line in lines if not line.startswith(("=>", "note "))))
    assert table_holds(path) is Holds.FIGURES
    document = extract(path)
    assert document.language == {"HN": "es", "HT": "fr", "MZ": "pt"}.get(title[:2], "en")
    found = table_figures(document.blocks, ListFinder(make_incident(area=[title.split(":")[0]])))
    counts = found.with_sums([(index, count) for index, counts in found.counts.items() for count in counts])
    given = [written(count) for _, count in counts if count.measure and count.scope in (Scope.TOTAL, Scope.PLACE)]
    assert sorted(given) == sorted(figure for line in lines if line.startswith("=>") for figure in line.split()[1:])
    for note in (line.removeprefix("note ") for line in lines if line.startswith("note ")):
        assert note in " ".join(found.notes)

"""The figures in a report's tables, with the incident's places and measures."""

import re
from collections.abc import Sequence

from language.stems import stem
from reports.extraction import Block
from reports.models import Report
from reports.selectors import own_measures
from reports.services.notes import set_notes
from reports.tables.figures import TableFigures, table_figures

MOST_NOTES = 20


def figures_in_tables(report: Report, blocks: Sequence[Block]) -> TableFigures:
    """What could not be used of them becomes the report's notes."""
    found = TableFigures()
    if any(block.cells for block in blocks):
        from places.lists.finding import ListFinder  # loads the gazetteer's libraries

        wordings = [(_stems(wording), own.key) for own in own_measures(report.incident) for wording in own.wordings]
        wordings.sort(key=lambda pair: -len(pair[0]))

        def own_key(label: str) -> str:
            stems = _stems(label) if wordings else set()
            return next((key for wanted, key in wordings if wanted <= stems), "")

        found = table_figures(blocks, ListFinder(report.incident), own_key)
    notes = list(dict.fromkeys(found.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"Its tables have {len(notes) - MOST_NOTES:,} more such notes."]
    set_notes(report.pk, "tables", notes)
    return found


def _stems(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[^\W\d_]+", text.lower())}

"""Saying what could not be used of a report."""

from collections.abc import Iterable

from reports.models import Note


def set_notes(report_id: int, step: str, texts: Iterable[str]) -> None:
    """Replace one step's notes. Each is a sentence for the report's readers."""
    wanted = list(dict.fromkeys(texts))
    stored = Note.objects.filter(report=report_id, step=step)
    if list(stored.values_list("text", flat=True)) != wanted:
        stored.delete()
        Note.objects.bulk_create(Note(report_id=report_id, step=step, text=text) for text in wanted)

"""An item's history in words."""

from dataclasses import dataclass
from datetime import datetime

from incidents.history import history_of
from incidents.models import Change
from media.models import Item
from media.services.corrections import ACTIONS
from places.models import Place
from subjects.models import Subject

MOST_ENTRIES = 30


@dataclass(frozen=True)
class Entry:
    change: Change
    result: str | datetime
    can_undo: bool  # a correction that no later one has replaced


def story_of(item: Item) -> list[Entry]:
    """Latest first."""
    changes = list(history_of(item)[:MOST_ENTRIES])
    corrections = [change for change in changes if change.action in ACTIONS]
    set_values = [change.after or {} for change in corrections]
    subjects = Subject.objects.in_bulk([pk for values in set_values for pk in values.get("subject_ids", ())])
    places = Place.objects.in_bulk([values.get("place") for values in set_values])
    latest = {change.action: change for change in reversed(corrections)}.values()

    def result(change: Change) -> str | datetime:
        match change.action, change.after:
            case "labelled", {"subject_ids": ids}:
                return ", ".join(subjects[pk].name for pk in ids if pk in subjects) or "no subject"
            case "placed", {"place": pk, "lat": lat, "lon": lon}:
                return places[pk].name if pk in places else "no place" if lat is None else f"{lat:.5f}, {lon:.5f}"
            case "timed", {"taken_at": time}:
                return datetime.fromisoformat(time) if time else "no time"
        return change.after if isinstance(change.after, str) else ""

    return [Entry(change, result(change), change in latest) for change in changes]

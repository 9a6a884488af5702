"""Whether an item is a call for help, and how surely. Alerts, and the folding of copies, ask only here."""

from django.db.models import Q

from media.models import Item, Source
from subjects.models import Subject

RESCUE = "rescue-needed"
CERTAIN = 1.0
BY_ITS_WORDS = 0.9
BY_ITS_PICTURE = 0.5


def rescue_subject() -> Subject | None:
    """None if an admin has deleted it."""
    return Subject.objects.filter(slug=RESCUE).only("name").first()


def is_call(rescue: Subject | None) -> Q:
    """Selects the items whose `call_likelihood` is above zero."""
    return Q(urgent=True) | Q(subject_ids__contains=[rescue.pk]) if rescue else Q(urgent=True)


def call_likelihood(item: Item, rescue: Subject | None) -> float:
    """From 0, for an item that is no call, to 1 where a person says that it is one."""
    if item.urgent:
        return CERTAIN
    if not (rescue and rescue.pk in item.subject_ids):
        return 0
    if item.subject_source in (Source.SENDER, Source.PERSON):
        return CERTAIN
    return BY_ITS_WORDS if item.caption else BY_ITS_PICTURE

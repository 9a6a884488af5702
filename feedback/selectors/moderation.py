"""What waits for a manager."""

from django.contrib.auth.models import User
from django.db.models import Prefetch, QuerySet

from feedback.models import Flag, Objection
from incidents.models import Incident
from media.models import Item
from media.selectors import flagged_items
from media.selectors.items import FLAGGED


def flagged_for_review(user: User, incident: Incident) -> QuerySet[Item]:
    """Newest first, each with its `open_flags`. A copy that was hidden along with another has none."""
    flags = Flag.objects.filter(is_open=True).select_related("user").order_by("id")
    return flagged_items(user, incident).prefetch_related(Prefetch("flags", flags, "open_flags")).order_by("-id")


def waiting_flags(incident: Incident) -> QuerySet[Item]:
    """The items whose flags no manager has looked at."""
    flags = Flag.objects.filter(incident=incident, is_open=True)
    waiting = Item.objects.filter(FLAGGED, incident=incident, pk__in=flags.values("item"))
    return waiting.exclude(pk__in=flags.filter(is_upheld=True).values("item"))


def open_objections(incident: Incident) -> QuerySet[Objection]:
    """Oldest first."""
    objections = Objection.objects.shown().filter(incident=incident, state=Objection.State.OPEN)
    return objections.select_related("user", "item__place", "place", "subject").order_by("id")

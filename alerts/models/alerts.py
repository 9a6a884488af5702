"""What a manager is told at once, and the work of following it up."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from core.showing import Showable
from hotspots.selectors.subevents import successor


class State(models.TextChoices):
    OPEN = "open"
    ASSIGNED = "assigned"
    CHECKED = "checked"


class FollowUp(models.Model):
    """Only people write these fields, through `services.follow_ups`."""

    State = State

    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    assignee = models.CharField(max_length=255, blank=True, help_text="A crew or person, who needs no account.")
    note = models.TextField(blank=True)
    state_at = models.DateTimeField(null=True, blank=True)
    state_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True


class Alert(FollowUp, Showable):
    class Kind(models.TextChoices):
        URGENT = "urgent", "urgent item"
        BURST = "burst"
        NEW_SUBEVENT = "new-subevent", "new sub-event"
        GROWING_SUBEVENT = "growing-subevent", "fast-growing sub-event"

    shown_with = ("item",)

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="alerts", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    raised_at = models.DateTimeField(default=timezone.now)
    is_withdrawn = models.BooleanField(default=False, help_text="Its grounds have gone. It returns if they do.")

    what = models.TextField()
    words = ArrayField(models.TextField(), default=list, blank=True, help_text="The words that burst together.")
    subject = models.ForeignKey("subjects.Subject", models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.ForeignKey("places.Place", models.SET_NULL, null=True, blank=True, related_name="+")
    towns = ArrayField(
        models.TextField(), default=list, blank=True, help_text="With no one place, the names of its commonest."
    )
    since = models.DateTimeField(help_text="By the items' own times.")
    until = models.DateTimeField()
    count = models.PositiveIntegerField(default=1, help_text="Items, counting each sender once an hour.")
    expected = models.FloatField(null=True, blank=True, help_text="The count that would have been usual.")

    item = models.OneToOneField("media.Item", models.CASCADE, null=True, blank=True, related_name="alert")
    subevent = models.ForeignKey("hotspots.SubEvent", models.CASCADE, null=True, blank=True, related_name="alerts")

    acknowledged_at = models.DateTimeField(null=True, blank=True)
    acknowledged_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    class Meta:
        indexes = [
            models.Index(fields=["incident", "-since"], name="alert_by_time"),
            models.Index(fields=["incident"], condition=Q(acknowledged_at=None), name="alert_unacknowledged"),
        ]

    def __str__(self) -> str:
        return f"{self.headline} in {self.where}" if self.where else self.headline

    @property
    def labels(self) -> list[str]:
        """Its words. A sub-event's are read from it, so that a flagged item's leave at once."""
        return successor(self.subevent).labels if self.subevent else self.words

    @property
    def headline(self) -> str:
        """What happened: show this, and not `what`."""
        if not self.subevent_id:
            return self.what
        return self.subject.name if self.subject else ", ".join(self.labels[:3]).capitalize() or "Items close together"

    @property
    def where(self) -> str:
        return self.place.name if self.place else ", ".join(self.towns)

    @property
    def has_state(self) -> bool:
        """Whether somebody must go and check. Other alerts are only acknowledged."""
        return self.kind == self.Kind.URGENT

    @property
    def follow_up_state(self) -> str | None:
        return self.state if self.has_state else None

    @property
    def lat(self) -> float | None:
        return self.position[0] if self.position else None

    @property
    def lon(self) -> float | None:
        return self.position[1] if self.position else None

    @property
    def position(self) -> tuple[float, float] | None:
        if self.item and self.item.lat is not None and self.item.lon is not None:
            return self.item.lat, self.item.lon
        subevent = self.subevent and successor(self.subevent)
        if subevent and subevent.lat is not None and subevent.lon is not None:
            return subevent.lat, subevent.lon
        return (self.place.lat, self.place.lon) if self.place and self.place.is_local else None


class ClaimCheck(FollowUp):
    """One visit answers every report that says the same, so it is tied to a place and subject, not to a claim's row."""

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+", db_index=False)
    place = models.ForeignKey("places.Place", models.CASCADE, related_name="+")
    subject = models.ForeignKey("subjects.Subject", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["incident", "place", "subject"], name="one_check_of_a_claim")]

    def __str__(self) -> str:
        return f"{self.subject} in {self.place}: {self.state}"

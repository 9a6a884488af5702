"""Sub-events, and the state that lets one item change them without a look at all the others."""

from datetime import datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from hotspots.online.layer import Layer

LAYERS = [(layer.value, layer.name.lower().replace("_", " ")) for layer in Layer]


class SubEvent(models.Model):
    """Items that belong together in place, time and content. The row outlives a merge, so references to it hold."""

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="subevents")
    size = models.PositiveIntegerField(default=0, help_text="Items, near-duplicates once. 0 once merged or dissolved.")
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="absorbed")

    subject = models.ForeignKey("subjects.Subject", models.SET_NULL, null=True, blank=True, related_name="+")
    labels = ArrayField(models.TextField(), default=list, blank=True, help_text="Its captions' commonest words.")
    central_ids = ArrayField(models.BigIntegerField(), default=list, blank=True, help_text="Its most central items.")

    severity = models.FloatField(default=0, help_text="That of its most severe item.")
    total_severity = models.FloatField(default=0, help_text="The sum over its items.")

    place = models.ForeignKey("places.Place", models.SET_NULL, null=True, blank=True, related_name="+")
    lat = models.FloatField(null=True, blank=True, help_text="The median.")
    lon = models.FloatField(null=True, blank=True)
    radius = models.FloatField(null=True, blank=True, help_text="The metres within which nine tenths of it lie.")

    started_at = models.DateTimeField(null=True, blank=True, help_text="Its first item's own time.")
    last_at = models.DateTimeField(null=True, blank=True)
    fades_at = models.DateTimeField(null=True, blank=True, help_text="With no item by then, it counts as over.")

    class Meta:
        verbose_name = "sub-event"
        indexes = [models.Index(fields=["incident", "last_at"], condition=Q(size__gt=0), name="subevent_by_time")]

    def __str__(self) -> str:
        what = self.subject.name if self.subject else ", ".join(self.labels) or f"Sub-event {self.pk}"
        return f"{what}, {self.place.name}" if self.place else what

    def is_active(self, now: datetime | None) -> bool:
        """`now` is the incident's own time, from `selectors.subevents.latest_time`."""
        return bool(now and self.fades_at and now <= self.fades_at)


class Backlog(models.Model):
    """An item that has changed since the sub-events last looked."""

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+")
    item_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Item {self.item_id}"


class Lattice(models.Model):
    """The scales found for one layer of an incident: the fields of `online.grid.Grid`."""

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+")
    layer = models.PositiveSmallIntegerField(choices=LAYERS)
    metres = models.FloatField()
    seconds = models.FloatField()
    growth = models.FloatField()
    fineness = models.PositiveSmallIntegerField()
    last_rank = models.BigIntegerField(help_text="Items of higher rank are not in the sample that set the scales.")

    class Meta:
        verbose_name = "sub-event scale"
        constraints = [models.UniqueConstraint(fields=["incident", "layer"], name="one_lattice_for_a_layer")]

    def __str__(self) -> str:
        return f"{self.metres:.0f} m by {self.seconds:.0f} s"


# The rows below go only with their incident or through the services, so DO_NOTHING spares Django loading them all.
class Cell(models.Model):
    lattice = models.ForeignKey(Lattice, models.CASCADE, related_name="cells", db_index=False)
    key = ArrayField(models.BigIntegerField())
    block = models.BigIntegerField()
    tally = models.BinaryField()
    subevent = models.ForeignKey(SubEvent, models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["lattice", "block"], name="cell_by_block")]

    def __str__(self) -> str:
        return f"Cell {self.key}"


class Member(models.Model):
    """A shown, distinct item as it was last counted, which is what must be taken away when it changes."""

    item = models.OneToOneField("media.Item", models.SET_NULL, null=True, related_name="member")
    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+", db_index=False)
    subevent = models.ForeignKey(SubEvent, models.DO_NOTHING, null=True, related_name="members")
    cell = models.ForeignKey(Cell, models.DO_NOTHING, null=True, related_name="+")
    is_attached = models.BooleanField(default=False, help_text="It lacks a position or a time, and joined others.")

    layer = models.PositiveSmallIntegerField(choices=LAYERS)
    rank = models.BigIntegerField()
    kind = models.BigIntegerField()
    known_place = models.BigIntegerField()
    x = models.FloatField()
    y = models.FloatField()
    z = models.FloatField()
    seconds = models.FloatField()
    sketch = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["incident", "layer", "rank"], name="member_by_rank"),
            models.Index(fields=["incident", "z"], condition=Q(layer=Layer.NO_TIME.value), name="member_with_no_time"),
            models.Index(
                fields=["incident", "seconds"],
                condition=Q(layer=Layer.NO_POSITION.value),
                name="member_with_no_position",
            ),
        ]

    def __str__(self) -> str:
        return f"Item {self.item_id} in sub-event {self.subevent_id}"


class Anchor(models.Model):
    """What incomplete items are compared with: a sub-event's `online.attaching.Profile`, and its bounds."""

    subevent = models.OneToOneField(SubEvent, models.CASCADE, primary_key=True, related_name="+")
    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+")
    size = models.PositiveIntegerField(help_text="Its complete items.")
    profile = models.BinaryField()
    place_ids = ArrayField(models.BigIntegerField(), default=list)
    z_from = models.FloatField()
    z_to = models.FloatField()
    seconds_from = models.FloatField()
    seconds_to = models.FloatField()

    def __str__(self) -> str:
        return f"Anchor of sub-event {self.pk}"

"""Running totals of the shown items, each picture counted once, so that counts and maps never read every item.

Triggers keep them. Concurrent writers each add a row of their own rather than wait, so a total is a sum of rows.
"""

from django.contrib.postgres.fields import ArrayField
from django.db import models


class RunningTotal(models.Model):
    # With no constraint, since deleting an incident's items writes here.
    incident = models.ForeignKey(
        "incidents.Incident", models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    items = models.IntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.items} items"


class Tally(RunningTotal):
    """The items that share their places, subjects and kind."""

    place_ids = ArrayField(models.BigIntegerField())
    subject_ids = ArrayField(models.BigIntegerField())
    kind = models.CharField(max_length=8)

    class Meta:
        indexes = [models.Index(fields=["incident", "place_ids", "subject_ids", "kind"], name="tally_by_group")]


class MapCell(RunningTotal):
    """The items in a square of 360 / 2**level degrees. Level 0 holds those with no position."""

    LEVELS = range(6, 19, 2)  # as in the trigger

    level = models.SmallIntegerField()
    x = models.IntegerField()
    y = models.IntegerField()
    lat_sum = models.BigIntegerField(help_text="In millionths of a degree, which add up exactly.")
    lon_sum = models.BigIntegerField()
    id_sum = models.BigIntegerField(help_text="Of a single item, this is its id.")

    class Meta:
        indexes = [models.Index(fields=["incident", "level", "x", "y"], name="map_cell_by_position")]

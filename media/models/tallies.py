from django.contrib.postgres.fields import ArrayField
from django.db import models


class Tally(models.Model):
    """A running total of the shown items that share their places, subjects and kind, with each picture counted once.

    A trigger keeps it. Concurrent writers each add a row of their own rather than wait, so a total is a sum of rows.
    """

    incident = models.ForeignKey(
        "incidents.Incident", models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    place_ids = ArrayField(models.BigIntegerField())
    subject_ids = ArrayField(models.BigIntegerField())
    kind = models.CharField(max_length=8)
    items = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["incident", "place_ids", "subject_ids", "kind"], name="tally_by_group")]

    def __str__(self) -> str:
        return f"{self.items} of {self.subject_ids} in {self.place_ids}"

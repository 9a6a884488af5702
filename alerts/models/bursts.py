"""Running counts of words, subjects and places. All of it can be rebuilt from the items."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Exists, Func, OuterRef, QuerySet

from media.models import Item


class Signal(models.Model):
    """What one item adds to the tallies, kept so that a change to the item can take it out again."""

    item = models.OneToOneField("media.Item", models.CASCADE, primary_key=True, related_name="signal")
    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+", db_index=False)
    at = models.DateTimeField()
    voice = models.BigIntegerField(help_text="A hash of who sent it.")
    spell = models.BigIntegerField(help_text="A hash of the voice and the hour, within which a term counts once.")
    terms = ArrayField(models.TextField())

    class Meta:
        indexes = [
            models.Index(fields=["incident", "at"], name="signal_by_time"),
            models.Index(fields=["incident", "spell"], name="signal_by_spell"),
        ]

    def __str__(self) -> str:
        return f"Signal of item {self.item_id}"


class Tally(models.Model):
    """One term's counts through one day."""

    pk = models.CompositePrimaryKey("incident_id", "day", "term")
    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+", db_index=False)
    term = models.TextField()
    day = models.IntegerField(help_text="Days since 1970, in UTC.")
    counts = models.JSONField(help_text="By quarter of an hour, with the zeros left out.")
    total = models.PositiveIntegerField()
    is_stale = models.BooleanField(default=True, help_text="It has changed since bursts were last looked for.")
    checked_total = models.PositiveIntegerField(default=0, help_text="The stream's, when every term was last judged.")

    class Meta:
        indexes = [models.Index(fields=["incident"], condition=models.Q(is_stale=True), name="tally_stale")]

    def __str__(self) -> str:
        return f"{self.term} on day {self.day}"


class Burst(models.Model):
    """A stretch of time in which one term was far more frequent than usual. Those that co-occur share an alert."""

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+", db_index=False)
    alert = models.ForeignKey("alerts.Alert", models.CASCADE, related_name="bursts")
    term = models.TextField()
    label = models.TextField(blank=True, help_text="A word's most usual spelling.")
    since = models.DateTimeField()
    until = models.DateTimeField()
    count = models.PositiveIntegerField()
    expected = models.FloatField()
    companions = ArrayField(models.TextField(), help_text="The terms that most of its senders also used.")
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["incident", "since"], name="burst_by_start"),
            models.Index(fields=["incident", "until"], name="burst_by_end"),
        ]

    def __str__(self) -> str:
        return f"{self.term} since {self.since}"


def words_still_shown() -> QuerySet[Burst, str]:
    """Bursts' words that an unflagged item has, whether or not a worker has counted again since the flag."""
    term = Func(OuterRef("term"), template="ARRAY[%(expressions)s]", output_field=ArrayField(models.TextField()))
    during = {"at__gte": OuterRef("since"), "at__lt": OuterRef("until")}
    said = Signal.objects.filter(Item.shown_if("item__"), incident=OuterRef("incident"), terms__contains=term, **during)
    return Burst.objects.filter(Exists(said), is_withdrawn=False).exclude(label="").values_list("label", flat=True)

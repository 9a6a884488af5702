"""The timeline of sentences that told something new."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from core.showing import Showable


class Update(Showable):
    """A salient sentence from a message or a report. It is on the timeline if it was also novel."""

    shown_with = ("report", "item")

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+", db_index=False)
    item = models.ForeignKey("media.Item", models.CASCADE, null=True, blank=True, related_name="updates")
    report = models.ForeignKey("reports.Report", models.CASCADE, null=True, blank=True, related_name="updates")
    start = models.PositiveIntegerField(default=0, help_text="Where it begins in the caption or the report's text.")
    page = models.PositiveIntegerField(null=True, blank=True)
    text = models.TextField()
    about = models.TextField(blank=True, help_text="The places that it is about, where it does not name them itself.")
    at = models.DateTimeField(help_text="The source's own time or, if it has none, when it was received.")
    is_dated = models.BooleanField(default=True, help_text="Whether that time is the source's own.")
    salience = models.FloatField()
    facts = ArrayField(models.TextField(), default=list, blank=True, help_text="Any new one makes it an update.")
    vector = models.BinaryField(help_text="Its embedding, as half-precision numbers.")
    is_issued = models.BooleanField(default=False)
    is_decided = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["incident", "at"], name="update_by_time"),
            models.Index(fields=["incident", "at"], condition=Q(is_issued=True), name="update_issued"),
            models.Index(fields=["incident", "at"], condition=Q(is_decided=False), name="update_undecided"),
        ]

    def __str__(self) -> str:
        return self.text[:80]

    @property
    def ref(self) -> str:
        return self.report.file_name if self.report else str(self.item)

    @property
    def credit(self) -> str:
        if self.item:
            return self.item.author or (self.item.sender.username if self.item.sender else "")
        return self.report.source if self.report else ""

    @property
    def is_unverified(self) -> bool:
        """One person's word, where a report speaks for an agency."""
        return self.report_id is None

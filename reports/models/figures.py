"""One value of one measure, with who gave it, when, and in which words."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from core.showing import Showable
from reports.figures.measures import Bound, Measure, Scope
from reports.models.reports import Passage, Report


class Figure(Showable):
    class Origin(models.TextChoices):
        REPORT = "report"
        MESSAGE = "message"
        MANAGER = "manager"

    shown_with = ("report", "item")

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="figures", db_index=False)
    measure = models.CharField(max_length=20, choices=[(m.value, m.value) for m in Measure], blank=True)
    label = models.CharField(max_length=100, blank=True, help_text="What is counted, where it is none of the measures.")
    value = models.PositiveBigIntegerField()
    bound = models.CharField(max_length=10, choices=[(b.value, b.value or "exact") for b in Bound], blank=True)
    in_families = models.BooleanField(default=False, help_text="It counts families or households, not people.")
    scope = models.CharField(max_length=12, choices=[(s.value, s.value) for s in Scope], default=Scope.TOTAL.value)
    place = models.ForeignKey("places.Place", models.CASCADE, null=True, blank=True, related_name="+")

    origin = models.CharField(max_length=8, choices=Origin)
    source = models.CharField(max_length=255, blank=True, help_text="The report's agency, or the message's author.")
    at = models.DateTimeField(null=True, blank=True, help_text="When it was issued; never when it arrived.")
    day_only = models.BooleanField(default=False, help_text="No hour is known, so the day's start stands for it.")
    report = models.ForeignKey(Report, models.CASCADE, null=True, blank=True, related_name="figures")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="figures")
    item = models.ForeignKey("media.Item", models.CASCADE, null=True, blank=True, related_name="figures")
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    start = models.PositiveIntegerField(default=0, help_text="Where the number begins in its passage or message.")
    end = models.PositiveIntegerField(default=0)
    quote = models.TextField(blank=True, help_text="The sentence that gives it, or a manager's note.")
    from_ocr = models.BooleanField(default=False, help_text="Read from a picture, so a digit may be wrong.")

    rejected = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["incident", "measure", "scope", "origin", "at"], name="figure_history")]
        constraints = [
            models.CheckConstraint(condition=~Q(measure="", label=""), name="a_figure_counts_something"),
        ]

    def __str__(self) -> str:
        return f"{self.amount} {self.measure.replace('-', ' ') or self.label}"

    @property
    def amount(self) -> str:
        """Such as "at least 1,200 families"."""
        return f"{self.bound} {self.value:,}{' families' if self.in_families else ''}".strip()

    @property
    def is_verified(self) -> bool:
        return self.origin != self.Origin.MESSAGE

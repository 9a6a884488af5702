"""Each user's current thumbs, and the affinities that follow from those on pairs of photos."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q


class Thumb(models.IntegerChoices):
    UP = 1
    WITHDRAWN = 0  # never stored
    DOWN = -1


class Vote(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    item = models.ForeignKey("media.Item", models.CASCADE, related_name="+")
    value = models.SmallIntegerField(choices=Thumb)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.value:+d} for item {self.item_id}"


class ReportVote(Vote):
    report = models.ForeignKey("reports.Report", models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "item", "user"], name="one_vote_on_a_reports_item")]


class PhotoVote(Vote):
    anchor = models.ForeignKey("media.Item", models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["anchor", "user", "item"], name="one_vote_on_a_pair_of_photos"),
            models.CheckConstraint(condition=~Q(anchor=F("item")), name="no_vote_on_the_anchor"),
        ]


class Affinity(models.Model):
    """One cell of AF+ and AF-. Both are symmetric and held whole, so that a row is one range of the key."""

    pk = models.CompositePrimaryKey("first", "second")
    first = models.ForeignKey("media.Item", models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey("media.Item", models.CASCADE, related_name="+")
    positive = models.IntegerField()
    negative = models.IntegerField()

    class Meta:
        verbose_name_plural = "affinities"

    def __str__(self) -> str:
        return f"Items {self.first_id} and {self.second_id}: +{self.positive}, -{self.negative}"

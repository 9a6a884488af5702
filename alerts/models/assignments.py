"""Sending somebody, and what they answer."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from alerts.models.alerts import Alert, Answer, ClaimCheck


class Assignment(models.Model):
    """A call or a claim, for as long as it is one assignee's. It is kept afterwards, for answers that come late."""

    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="assignments")
    alert = models.ForeignKey(Alert, models.CASCADE, null=True, blank=True, related_name="assignments")
    claim_check = models.ForeignKey(ClaimCheck, models.CASCADE, null=True, blank=True, related_name="assignments")
    assignee = models.CharField(max_length=255, help_text="A member, a crew, or somebody with no account.")
    assigned_at = models.DateTimeField(default=timezone.now)
    assigned_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    is_current = models.BooleanField(default=True)
    reply = models.ForeignKey(
        "Reply", models.SET_NULL, null=True, blank=True, related_name="+", help_text="The one that stands."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=[name], condition=Q(is_current=True), name=f"one_assignee_for_{name}")
            for name in ("alert", "claim_check")
        ]

    def __str__(self) -> str:
        return f"{self.task}, for {self.assignee}"

    @property
    def task(self) -> Alert | ClaimCheck:
        task = self.alert or self.claim_check
        assert task
        return task


class Reply(models.Model):
    """One tap of "on my way", "done" or "can't"."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="replies", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    ref = models.CharField(max_length=255, help_text="The sender's id for it.")
    answer = models.CharField(max_length=10, choices=Answer)
    note = models.TextField(blank=True)
    at = models.DateTimeField(help_text="By the sender's clock, but never later than its arrival.")

    class Meta:
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["assignment", "user", "ref"], name="one_reply_for_a_ref")]

    def __str__(self) -> str:
        return f"{self.user}: {self.get_answer_display()}"

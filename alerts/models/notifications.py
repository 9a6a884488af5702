"""Who is told of calls outside MADIS, and what they have been told."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from alerts.models.alerts import Alert


class Recipient(models.Model):
    name = models.CharField(max_length=100, help_text="Such as “Duty officer's phone”. Managers see it.")
    incident = models.ForeignKey(
        "incidents.Incident",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Leave it empty for every incident that is not an exercise.",
    )
    is_on = models.BooleanField("send calls", default=True)
    sealed_address = models.TextField(editable=False)
    service = models.CharField(max_length=100, editable=False)

    sent_at = models.DateTimeField(null=True, editable=False)
    failure = models.TextField(blank=True, editable=False, help_text="Why the last try failed, if it did.")
    failures = models.PositiveIntegerField(default=0, editable=False, help_text="In a row.")
    failed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "recipient of calls"
        verbose_name_plural = "recipients of calls"

    def __str__(self) -> str:
        return self.name


class Notification(models.Model):
    """One thing to tell one recipient. Its words are composed when it is sent, and never stored."""

    class Reason(models.TextChoices):
        CALL = "call", "a new call"
        CANT = "cant", "its crew can't go"
        TEST = "test", "a test"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        SUMMED = "summed", "Sent in a summary"
        NEEDLESS = "needless", "No longer needed"
        FAILED = "failed", "Given up"

    # Unconstrained, so that deleting a recipient can't fail an upload that is being committed.
    recipient = models.ForeignKey(
        Recipient, models.CASCADE, related_name="notifications", db_constraint=False, db_index=False
    )
    alert = models.ForeignKey(Alert, models.CASCADE, null=True, blank=True, related_name="notifications")
    reason = models.CharField(max_length=4, choices=Reason)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    queued_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["recipient"], condition=Q(state="waiting"), name="notification_waiting"),
            models.Index(fields=["recipient", "sent_at"], name="notification_by_sending"),
        ]

    def __str__(self) -> str:
        return f"Notification {self.pk}"

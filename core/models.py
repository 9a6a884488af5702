from django.db import models
from django.utils import timezone


class Job(models.Model):
    """One stage's outstanding work on one row. It is deleted in the transaction that finishes the work."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    class Priority(models.IntegerChoices):
        FIELD = 0, "field"
        BULK = 1, "bulk"

    stage = models.CharField(max_length=60)
    scope = models.BigIntegerField(help_text="The incident's id, or 0 for the whole installation.")
    target = models.BigIntegerField(help_text="The id of the row to work on.")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.FIELD)
    queued_at = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(null=True, blank=True)
    attempts = models.SmallIntegerField(default=0)
    error = models.TextField(blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    machine = models.CharField(max_length=255, blank=True)
    token = models.BigIntegerField(null=True, blank=True, help_text="The lock that its worker holds while alive.")

    class Meta:
        indexes = [
            models.Index(fields=["priority", "queued_at", "id"], condition=models.Q(state="waiting"), name="job_next"),
            models.Index(
                fields=["stage", "scope", "priority", "queued_at", "id"],
                condition=models.Q(state="waiting"),
                name="job_batch",
            ),
            models.Index(fields=["stage", "target"], name="job_target"),
            models.Index(fields=["state"], condition=~models.Q(state="waiting"), name="job_taken"),
        ]

    def __str__(self) -> str:
        return f"{self.stage} {self.target}"

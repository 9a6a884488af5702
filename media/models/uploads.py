"""A file that arrives in parts."""

import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from core import limits

PARTS_FOLDER = "uploads"


class Upload(models.Model):
    """Its sender keeps the file until there is an item, so dropping one loses nothing but time."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)  # a number would be used again after a restore
    incident = models.ForeignKey("incidents.Incident", models.CASCADE, related_name="+")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    file_name = models.CharField(max_length=255, blank=True)
    length = models.PositiveBigIntegerField()
    offset = models.PositiveBigIntegerField(default=0, help_text="How many bytes are stored.")
    moved_at = models.DateTimeField(default=timezone.now)
    item = models.ForeignKey("media.Item", models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.file_name or str(self.pk)

    @property
    def expires_at(self) -> datetime:
        return self.moved_at + timedelta(days=limits.UPLOAD_DAYS)

    def part_key(self, offset: int) -> str:
        """Each part is named by where it begins, so its length leads to the next."""
        return f"{PARTS_FOLDER}/{self.pk}/{offset}"

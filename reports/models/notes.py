"""What MADIS could not use of a report."""

from django.db import models


class Note(models.Model):
    """Each step of the analysis replaces its own notes, so steps that run side by side never write the same row."""

    report = models.ForeignKey("reports.Report", models.CASCADE, related_name="notes")
    step = models.CharField(max_length=20, help_text='What passed it over, such as "reading" or "tables".')
    text = models.TextField()

    class Meta:
        ordering = ["step", "id"]

    def __str__(self) -> str:
        return self.text

"""Finding an incident's reports."""

from datetime import datetime

from django.db.models import F, QuerySet
from django.utils import timezone

from incidents.models import Incident
from reports.models import Report


def all_reports(incident: Incident) -> QuerySet[Report]:
    """Every report, pending, failed and withdrawn ones too, latest issue first. The long `text` loads on demand."""
    reports = Report.objects.shown().filter(incident=incident).defer("text")
    return reports.order_by(F("issued_at").desc(nulls_last=True), "-id")


def shown_reports(incident: Incident) -> QuerySet[Report]:
    """The reports whose statements count: read, and neither tests nor cancelled or superseded alerts."""
    return all_reports(incident).filter(Report.in_force_if(), status=Report.Status.READY)


def active_alerts(incident: Incident, at: datetime | None = None) -> QuerySet[Report]:
    """The CAP alerts that stand and have not expired. An expired one is still a record of what was reported."""
    at = at or timezone.now()
    alerts = shown_reports(incident).filter(alert__isnull=False, issued_at__lte=at).exclude(expires_at__lte=at)
    return alerts.exclude(alert__contains={"is_all_clear": True})

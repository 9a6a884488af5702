"""Finding an incident's reports."""

from django.db.models import F, QuerySet

from incidents.models import Incident
from reports.models import Report


def all_reports(incident: Incident) -> QuerySet[Report]:
    """Every report, pending, failed and withdrawn ones too, latest issue first. The long `text` loads on demand."""
    return Report.objects.filter(incident=incident).defer("text").order_by(F("issued_at").desc(nulls_last=True), "-id")


def shown_reports(incident: Incident) -> QuerySet[Report]:
    """The reports whose statements count: read, and neither tests nor cancelled or superseded alerts."""
    return all_reports(incident).filter(status=Report.Status.READY, standing=Report.Standing.CURRENT)

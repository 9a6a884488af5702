"""Which CAP alerts stand. It follows from the messages held, so their order of arrival does not matter."""

from django.db.models import Q

from core.locks import lock
from reports.models import Report


def settle_standing(report: Report) -> list[int]:
    """Bring an alert and those that it refers to up to date. Returns the ids of the reports that changed."""
    assert report.alert
    # An alert and its cancellation read at once would otherwise miss each other.
    lock("alerts", report.incident_id)
    concerned = Q(pk=report.pk)
    for key in report.alert["references"]:
        concerned |= Q(alert__contains={"key": key})
    changed = []
    for alert in Report.objects.filter(concerned, incident=report.incident).select_related("incident").defer("text"):
        standing = _standing(alert)
        if standing != alert.standing:
            Report.objects.filter(pk=alert.pk).update(standing=standing)
            changed.append(alert.pk)
    return changed


def _standing(report: Report) -> Report.Standing:
    assert report.alert
    real = ["Actual", "Exercise"] if report.incident.is_exercise else ["Actual"]
    if report.alert["status"] not in real or report.alert["message_type"] in ("Ack", "Error"):
        return Report.Standing.TEST
    later = Report.objects.filter(incident=report.incident, alert__contains={"references": [report.alert["key"]]})
    later = later.filter(alert__status__in=real).exclude(pk=report.pk)
    types = set(later.values_list("alert__message_type", flat=True))
    # A cancellation's own text repeats what it withdraws, so it is no evidence either.
    if "Cancel" in {report.alert["message_type"], *types}:
        return Report.Standing.CANCELLED
    return Report.Standing.SUPERSEDED if "Update" in types else Report.Standing.CURRENT

"""Reading new reports."""

from core import jobs
from incidents.events import INCIDENT_CHANGED
from incidents.models import Incident
from reports.extraction import SlowToRead
from reports.models import Report
from reports.services import alerts, reading
from reports.services.intake import READ_REPORT

READ_LONG_SCAN = "reports.read-long-scan"


def read_reports(incident_id: int, report_ids: list[int]) -> None:
    for report in Report.objects.filter(pk__in=report_ids):
        try:
            reading.read_report(report, quick=True)
        except SlowToRead:
            jobs.enqueue(READ_LONG_SCAN, incident_id, [report.pk])


def read_long_scans(incident_id: int, report_ids: list[int]) -> None:
    for report in Report.objects.filter(pk__in=report_ids):
        reading.read_report(report)


def give_up(incident_id: int, report_id: int, cause: str) -> None:
    reading.mark_failed(report_id, cause)


def follow_incident(incident_id: int, _: list[int]) -> None:
    for incident in Incident.objects.filter(pk=incident_id):
        reading.follow_time_zone(incident)
        alerts.follow_exercise(incident)


jobs.register(jobs.Stage(READ_REPORT, read_reports, jobs.Queue.REPORTS, seconds=600, atomic=False, on_failure=give_up))
jobs.register(
    jobs.Stage(READ_LONG_SCAN, read_long_scans, jobs.Queue.SLOW, seconds=7200, atomic=False, on_failure=give_up)
)
jobs.follow(INCIDENT_CHANGED, jobs.register(jobs.Stage("reports.follow-incident", follow_incident)), whole_scope=True)

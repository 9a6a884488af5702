from django.urls import path

from alerts.api import alerts, assignments, changes
from feedback.api.changes import entries

entries.update(changes.ENTRIES)

urlpatterns = [
    path("incidents/<slug:slug>/alerts/", alerts.Alerts.as_view(), name="alerts"),
    path("incidents/<slug:slug>/alerts/<int:id>/", alerts.OneAlert.as_view(), name="alert"),
    path("incidents/<slug:slug>/alerts/<int:id>/items/", alerts.AlertItems.as_view(), name="alert-items"),
    path("incidents/<slug:slug>/alerts/<int:id>/acknowledge/", alerts.Acknowledgement.as_view(), name="acknowledge"),
    path("incidents/<slug:slug>/alerts/<int:id>/state/", alerts.AlertState.as_view(), name="alert-state"),
    path("incidents/<slug:slug>/alerts/<int:id>/separate/", alerts.Separation.as_view(), name="separate"),
    path("incidents/<slug:slug>/assignments/", assignments.Assignments.as_view(), name="assignments"),
    path("incidents/<slug:slug>/assignments/<int:id>/answers/", assignments.Answers.as_view(), name="answers"),
    path("incidents/<slug:slug>/calls/", assignments.Calls.as_view(), name="calls"),
    path("incidents/<slug:slug>/checks/", alerts.Checks.as_view(), name="checks"),
    path("incidents/<slug:slug>/claims/<int:id>/state/", alerts.ClaimState.as_view(), name="claim-state"),
]

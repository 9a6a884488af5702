from django.urls import path

from situation.api import alerts, briefing, clusterings, relevance, subevents, updates

urlpatterns = [
    path("incidents/<slug:slug>/subevents/", subevents.SubEvents.as_view(), name="subevents"),
    path("incidents/<slug:slug>/subevents/<int:id>/", subevents.OneSubEvent.as_view(), name="subevent"),
    path("incidents/<slug:slug>/subevents/<int:id>/items/", subevents.SubEventItems.as_view(), name="subevent-items"),
    path("incidents/<slug:slug>/hotspots/", subevents.Hotspots.as_view(), name="hotspots"),
    path("incidents/<slug:slug>/clusters/", clusterings.Clusters.as_view(), name="clusters"),
    path("incidents/<slug:slug>/subevent-methods/", clusterings.Comparisons.as_view(), name="subevent-methods"),
    path("incidents/<slug:slug>/relevance/", relevance.RelevantItems.as_view(), name="relevance"),
    path("incidents/<slug:slug>/alerts/", alerts.Alerts.as_view(), name="alerts"),
    path("incidents/<slug:slug>/alerts/<int:id>/", alerts.OneAlert.as_view(), name="alert"),
    path("incidents/<slug:slug>/alerts/<int:id>/items/", alerts.AlertItems.as_view(), name="alert-items"),
    path("incidents/<slug:slug>/alerts/<int:id>/acknowledge/", alerts.Acknowledgement.as_view(), name="acknowledge"),
    path("incidents/<slug:slug>/alerts/<int:id>/state/", alerts.AlertState.as_view(), name="alert-state"),
    path("incidents/<slug:slug>/checks/", alerts.Checks.as_view(), name="checks"),
    path("incidents/<slug:slug>/claims/<int:id>/state/", alerts.ClaimState.as_view(), name="claim-state"),
    path("incidents/<slug:slug>/updates/", updates.Updates.as_view(), name="updates"),
    path("incidents/<slug:slug>/briefing/", briefing.BriefingData.as_view(), name="briefing"),
    path("incidents/<slug:slug>/briefing.<slug:ending>", briefing.BriefingFile.as_view(), name="briefing-file"),
]

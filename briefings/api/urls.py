from django.urls import path

from briefings.api import briefing, updates

urlpatterns = [
    path("incidents/<slug:slug>/updates/", updates.Updates.as_view(), name="updates"),
    path("incidents/<slug:slug>/briefing/", briefing.BriefingData.as_view(), name="briefing"),
    path("incidents/<slug:slug>/briefing.<slug:ending>", briefing.BriefingFile.as_view(), name="briefing-file"),
]

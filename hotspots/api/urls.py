from django.urls import path

from hotspots.api import clusterings, relevance, subevents

urlpatterns = [
    path("incidents/<slug:slug>/subevents/", subevents.SubEvents.as_view(), name="subevents"),
    path("incidents/<slug:slug>/subevents/<int:id>/", subevents.OneSubEvent.as_view(), name="subevent"),
    path("incidents/<slug:slug>/subevents/<int:id>/items/", subevents.SubEventItems.as_view(), name="subevent-items"),
    path("incidents/<slug:slug>/hotspots/", subevents.Hotspots.as_view(), name="hotspots"),
    path("incidents/<slug:slug>/clusters/", clusterings.Clusters.as_view(), name="clusters"),
    path("incidents/<slug:slug>/subevent-methods/", clusterings.Comparisons.as_view(), name="subevent-methods"),
    path("incidents/<slug:slug>/relevance/", relevance.RelevantItems.as_view(), name="relevance"),
]

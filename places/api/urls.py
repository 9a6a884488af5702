from django.urls import path

from places.api import incidents, lookups

urlpatterns = [
    path("incidents/", incidents.Incidents.as_view(), name="incidents"),
    path("incidents/<slug:slug>/", incidents.OneIncident.as_view(), name="incident"),
    path("incidents/<slug:slug>/places/", lookups.Places.as_view(), name="places"),
]

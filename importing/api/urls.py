from django.urls import path

from importing.api.imports import Imports

urlpatterns = [path("incidents/<slug:slug>/imports/", Imports.as_view(), name="imports")]

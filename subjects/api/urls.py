from django.urls import path

from subjects.api import subjects

urlpatterns = [path("subjects/", subjects.Subjects.as_view(), name="subjects")]

from django.contrib import admin
from django.urls import path

from madis.health import healthz

admin.site.site_header = admin.site.site_title = "MADIS admin"

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
]

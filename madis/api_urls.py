"""Everything under /api/v1/."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from core.api.views import NoSuchRoute

app_name = "api"

urlpatterns = [
    path("", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="page"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("", include("media.api.urls")),
    path("", include("situation.api.urls")),
    re_path("", NoSuchRoute.as_view(), name="no-such-route"),
]

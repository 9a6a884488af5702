"""The OpenAPI schema and its page. Both are public, and the page loads nothing from outside."""

from typing import Any

from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

POLICY = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


class Schema(SpectacularAPIView):
    throttle_classes = ()

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """YAML, unless `Accept` or `?format=json` asks for JSON."""
        self.format_kwarg = request.query_params.get("format")
        return super().perform_content_negotiation(request, force)


class Page(SpectacularSwaggerSplitView):
    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Content-Security-Policy"] = POLICY  # Swagger UI styles its elements inline
        return super().finalize_response(request, response, *args, **kwargs)

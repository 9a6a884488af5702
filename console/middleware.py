"""The Content-Security-Policy of the whole site: nothing inline, and nothing from outside but a chosen map's tiles."""

import re
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    directives = [
        "default-src 'self'",
        f"img-src 'self' blob: data: {tile_origin(settings.MAP_TILES)}".strip(),
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
    policy = "; ".join(directives)

    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return add_policy


def tile_origin(template: str) -> str:
    """https://{s}.tiles.example/{z}/{x}/{y}.png gives https://*.tiles.example."""
    address = urlsplit(template)
    host = re.sub(r"^[^.]*\{s\}[^.]*", "*", address.netloc)
    return f"{address.scheme}://{host}" if address.scheme and host else host

"""Serving behind a proxy."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def forwarded_address(get_response: View) -> View:
    """Lock-outs and rate limits go by the client's address, or one stranger could use them up for everybody."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Only the last entry is the proxy's own word; the client may have written the others.
        if address := request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip():
            request.META["REMOTE_ADDR"] = address
        return get_response(request)

    return middleware

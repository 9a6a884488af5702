"""Connecting a phone. These pages are public: a device must trust the server before a password is typed on it."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


def devices(request: HttpRequest) -> HttpResponse:
    import segno

    from core.certificates import fingerprint

    site = request.build_absolute_uri("/")
    if _is_this_machine(site):
        site = settings.PUBLIC_URL or site
    page = site.rstrip("/") + reverse("console:devices")
    context = {
        "page": page,
        "code": segno.make(page, micro=False).svg_data_uri(scale=5, light="white"),
        "is_reachable": not _is_this_machine(site),
        "fingerprint": settings.AUTHORITY_FILE and fingerprint(Path(settings.AUTHORITY_FILE)),
    }
    return render(request, "console/devices.html", context)


def authority(request: HttpRequest) -> HttpResponse:
    if not settings.AUTHORITY_FILE:
        raise Http404
    # Not an attachment: iOS offers to install a certificate only when Safari opens it.
    return HttpResponse(Path(settings.AUTHORITY_FILE).read_bytes(), content_type="application/x-x509-ca-cert")


def _is_this_machine(site: str) -> bool:
    return site.partition("://")[2].startswith(tuple(f"{host}{end}" for host in THIS_MACHINE for end in ":/"))

"""What monitoring asks."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from incidents.tokens import find_token
from madis.operations.status import as_prometheus, current_status


def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that uploads can be accepted, which needs the database but not the broker."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database is not answering.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def metrics(request: HttpRequest) -> HttpResponse:
    token = find_token(request.headers.get("Authorization", "").removeprefix("Bearer "))
    user = token.user if token else request.user
    if not user.is_superuser:
        status = 403 if user.is_authenticated else 401
        return HttpResponse(
            "This needs an admin's token.\n", "text/plain", status, headers={"WWW-Authenticate": "Bearer"}
        )
    return HttpResponse(as_prometheus(current_status()), content_type="text/plain; version=0.0.4")

"""Before the web server stores a large body, it asks whether it is wanted, by running the request without it.

The answer is 100 to go on, or else the refusal to send. No view is run.
"""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse

ASKING = "madis.asking"  # in META, where no header can put it
REFUSAL = "madis.refusal"  # the server's own reason, such as a full disk, for Django to word


def is_asking(request: Any) -> bool:
    return ASKING in request.META


def go_on(request: Any) -> HttpResponse:
    if refusal := request.META.get(REFUSAL):
        raise refusal
    return HttpResponse(status=HTTPStatus.CONTINUE)

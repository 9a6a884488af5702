"""Who may send a large body to a page. The API's views answer that for themselves."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from console.errors import problem
from core import limits
from core.api.admission import go_on, is_asking
from core.api.views import ApiView
from core.errors import Unavailable
from incidents.models import Membership, Role


class AdmissionMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if not is_asking(request):
            return None
        # The token may be in the body, and is checked when the request is run with it.
        request.csrf_processing_done = True  # type: ignore[attr-defined]
        if issubclass(getattr(view, "view_class", object), ApiView):
            return None
        user = request.user
        if not user.is_authenticated:
            return problem(request, 403, "Not signed in", "Reload the page, sign in, and send it again.")
        is_small = int(request.META["CONTENT_LENGTH"]) <= limits.REQUEST_BYTES
        if not (is_small or user.is_staff or Membership.objects.filter(user=user, role=Role.MANAGER).exists()):
            return problem(request, 413, "Too large", f"The limit is {limits.REQUEST_BYTES // limits.MB} MB.")
        try:
            return go_on(request)
        except Unavailable as outage:
            return problem(request, 503, "Not just now", str(outage))

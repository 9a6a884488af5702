"""What every page polls for."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from console.selectors.alarm import alarm_of, menu_counts
from incidents.models import Role
from incidents.selectors import role_of, visible_incidents


@require_safe
@cache_control(private=True, no_cache=True)
def alarm(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """With no incident, as in the admin, it tells of all that the user manages."""
    user = request.user
    if not isinstance(user, User):
        return JsonResponse({}, status=403)
    incident = get_object_or_404(visible_incidents(user), slug=slug) if slug else None
    is_manager = incident is not None and role_of(user, incident) == Role.MANAGER
    found = alarm_of(user, incident, is_manager)
    if incident and is_manager and "menu" in request.GET:
        found["menu"] = menu_counts(incident)
    return JsonResponse(found)

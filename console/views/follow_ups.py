"""Alerts, and claims with no photo: what somebody must see to."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from alerts.models import State
from alerts.selectors.alerts import alert_items, shown_alerts, standing_alerts
from alerts.selectors.checks import claims_to_check, with_state
from alerts.services.follow_ups import acknowledge, set_alert_state, set_claim_state
from console.access import Request, incident_view
from console.forms.fields import cleaned
from console.forms.follow_ups import FollowUpForm
from console.views.responses import Undo, done, page
from reports.selectors import shown_claims, unreported_photos

OUTCOMES = {State.OPEN: "Open again.", State.ASSIGNED: "Assigned.", State.CHECKED: "Marked as checked."}


@incident_view()
def alerts(request: Request) -> HttpResponse:
    return render(request, "console/alerts.html", {"page": page(request, shown_alerts(request.incident), 50)})


@incident_view()
def alert(request: Request, pk: int) -> HttpResponse:
    found = get_object_or_404(standing_alerts(request.incident), pk=pk)
    items = alert_items(found).select_related("place", "subject")
    return render(request, "console/alert.html", {"alert": found, "page": page(request, items, 60)})


@incident_view("POST", managers_only=True)
def acknowledge_alert(request: Request, pk: int) -> HttpResponse:
    acknowledge(get_object_or_404(standing_alerts(request.incident), pk=pk), request.user)
    return done(request, "Marked as seen. It stays in the list of all alerts.")


@incident_view("POST", managers_only=True)
def alert_state(request: Request, pk: int) -> HttpResponse:
    found = get_object_or_404(standing_alerts(request.incident), pk=pk)
    values = cleaned(FollowUpForm(request.POST))
    set_alert_state(found, request.user, **values)
    return done(request, OUTCOMES[values["state"]], _back_to(request, found))


@incident_view()
def checks(request: Request) -> HttpResponse:
    context = {
        "page": page(request, claims_to_check(request.incident), 40),
        "photos": unreported_photos(request.incident)[:12],
    }
    return render(request, "console/checks.html", context)


@incident_view("POST", managers_only=True)
def claim_state(request: Request, pk: int) -> HttpResponse:
    claim = get_object_or_404(with_state(shown_claims(request.incident)), pk=pk)
    values = cleaned(FollowUpForm(request.POST))
    set_claim_state(claim, request.user, **values)
    return done(request, OUTCOMES[values["state"]], _back_to(request, claim))


def _back_to(request: Request, before: Any) -> Undo:
    return Undo(request.path, {name: getattr(before, name) for name in FollowUpForm.base_fields})

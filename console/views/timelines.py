from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from console.access import Request, incident_view
from console.forms.fields import cleaned
from console.forms.timelines import TimelineForm
from console.selectors.counting import count_some
from console.selectors.photos import pictures
from console.selectors.timelines import STEP_HOURS, before_and_after, items_in, reports_on, timeline_of
from media.selectors import ItemFilter, count_items
from places.models import Place

PLACES_OFFERED = 8


@incident_view()
def timeline(request: Request) -> HttpResponse:
    incident, asked = request.incident, cleaned(TimelineForm(request.GET))
    place = asked["place"]
    busiest = [each for each, _ in count_items(incident, ItemFilter()).places if each.is_local][:PLACES_OFFERED]
    context = {
        "place": place,
        "places": busiest if place in (None, *busiest) else [place, *busiest],
        "timeline": timeline_of(incident, place, asked["hours"], asked["until"]),
        "step_names": STEP_HOURS,
        "sides": _sides(request, place, asked) if place else [],
        "undated_items": count_some(items_in(incident, place).filter(taken_at=None)),
        "undated_reports": reports_on(incident, place).filter(issued_at=None).count(),
    }
    return render(request, "console/timeline.html", context)


def _sides(request: Request, place: Place, asked: dict[str, Any]) -> list[dict[str, Any]]:
    """Before and after: the picture that is shown large, and the others to choose from."""
    there = pictures(items_in(request.incident, place))
    return [
        {"name": name, "choices": choices, "item": there.filter(pk=asked[name]).first() or next(iter(choices), None)}
        for name, choices in zip(("before", "after"), before_and_after(request.incident, place), strict=True)
    ]

"""The map, what it draws, and its built-in tiles."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from alerts.selectors.alerts import all_calls, in_order, is_readable, with_details
from console.access import Request, incident_view
from console.forms.fields import cleaned
from console.forms.maps import CallsForm, ViewForm
from console.selectors.maps import call_pins, first_view, map_view
from console.selectors.photos import LATEST_FIRST, gallery
from console.selectors.timelines import span_of
from media.selectors import ItemFilter, filter_items, in_box
from places import outlines

IN_A_POPUP = 4
CALLS_LISTED = 10
WEEK = 7 * 24 * 3600


@incident_view()
def map_page(request: Request) -> HttpResponse:
    context = {"box": first_view(request.incident), "tiles": settings.MAP_TILES, "credit": settings.MAP_TILES_CREDIT}
    return render(request, "console/map.html", context)


@incident_view()
def map_data(request: Request) -> HttpResponse:
    span = span_of(request.incident, gallery(request.incident), [])
    return JsonResponse(map_view(request.incident, **cleaned(ViewForm(request.GET))) | {"span": span})


@incident_view()
def map_popup(request: Request) -> HttpResponse:
    view = cleaned(ViewForm(request.GET))
    items = filter_items(gallery(request.incident), ItemFilter(since=view["since"], until=view["until"]))
    items = items.filter(in_box(view["box"])).order_by(*LATEST_FIRST)
    return render(request, "console/parts/map_popup.html", {"items": items[:IN_A_POPUP]})


@incident_view()
def map_calls(request: Request) -> HttpResponse:
    return JsonResponse(call_pins(request.incident))


@incident_view()
def chosen_calls(request: Request) -> HttpResponse:
    calls = all_calls(request.incident).filter(is_readable(), pk__in=cleaned(CallsForm(request.GET))["call"])
    listed = in_order(with_details(calls, request.incident))[:CALLS_LISTED]
    return render(request, "console/parts/chosen_calls.html", {"calls": listed, "more": calls.count() - len(listed)})


@gzip_page
@cache_control(public=True, max_age=WEEK)
def outline_tile(request: HttpRequest, zoom: int, x: int, y: int) -> HttpResponse:
    """Open to all, like the static files: it holds nothing of any incident."""
    if zoom > outlines.CLOSEST_ZOOM or max(x, y) >= 2**zoom:
        raise Http404
    return HttpResponse(outlines.tile(zoom, x, y), content_type="image/svg+xml")

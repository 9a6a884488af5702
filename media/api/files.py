from typing import Any

from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from core.api.downloads import stored_file
from core.api.views import AnyAccept
from incidents.api.access import IncidentView
from incidents.models import Incident
from media.models import Item
from media.renditions import Rendition, renditions_of
from media.selectors import flagged_items, shown_items

FILE: dict[Any, Any] = {(200, "*/*"): OpenApiTypes.BINARY, (206, "*/*"): OpenApiTypes.BINARY, 304: None, 416: None}
NAME = OpenApiParameter("name", str, "path", enum=[rendition.value for rendition in Rendition])


class ItemFileView(IncidentView):
    tag = "Files"
    content_negotiation_class = AnyAccept

    def find_incident(self) -> Incident:
        return get_object_or_404(Incident, items=self.kwargs["id"])

    def get_queryset(self) -> Any:
        return shown_items(self.incident)

    def get_object(self) -> Item:
        return get_object_or_404(self.get_queryset(), pk=self.kwargs["id"])


class RenditionFile(ItemFileView):
    """Get a thumbnail, a picture to display, or a playable video.

    They carry no metadata. `Range` is supported.
    """

    @extend_schema(responses=FILE, parameters=[NAME])
    def get(self, request: Request, id: int, name: str) -> HttpResponseBase:
        item = self.get_object()
        if name not in renditions_of(item):
            raise Http404
        return stored_file(request, Rendition(name).key(item), "video/mp4" if name == Rendition.VIDEO else "image/jpeg")


@extend_schema_view(get=extend_schema(description="Look at a flagged item to review it (managers)."))
class FlaggedRenditionFile(RenditionFile):
    def get_queryset(self) -> Any:
        return flagged_items(self.user, self.incident)


class OriginalFile(ItemFileView):
    """Download an item's untouched file (managers and its sender)."""

    @extend_schema(responses=FILE)
    def get(self, request: Request, id: int) -> HttpResponseBase:
        item = self.get_object()
        if not self.may_have_original(item):
            raise PermissionDenied("Only managers and the sender may have the original.")
        if not item.original:
            raise Http404
        return stored_file(request, item.original, "application/octet-stream", save_as=item.file_name or item.ref)

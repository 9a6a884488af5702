"""The changes feed, with which a device keeps its own copy of an incident."""

from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from core.api.errors import ErrorSerializer, error_response
from core.api.pagination import PageQuery
from feedback.models import Notice
from feedback.services.changes import CursorLost, changes_since
from incidents.api.access import IncidentView
from media.api.serializers import ItemSerializer, with_details
from media.selectors import shown_items
from reports.api.reports import with_photos
from reports.api.serializers import ReportSerializer
from reports.selectors import all_reports

RESYNC = "The server was restored to an earlier state. Drop your copy, start with no cursor, and send what is missing."


class ChangesQuery(PageQuery):
    cursor = serializers.CharField(required=False, help_text="From the last answer. Without it, you get everything.")


class NoticeSerializer(serializers.Serializer):
    type = serializers.ChoiceField(
        Notice.Kind.values, help_text="`links` means that the report's claims or photos have changed."
    )
    id = serializers.IntegerField(help_text="The item's or the report's.")
    removed = serializers.BooleanField(help_text="It is flagged or gone. Delete your copy and its files.")
    item = ItemSerializer(allow_null=True)
    report = ReportSerializer(allow_null=True)


class FeedSerializer(serializers.Serializer):
    results = NoticeSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="Null once you are up to date.")
    cursor = serializers.CharField(help_text="Keep it once you have applied the results, and send it next time.")


class Feed(IncidentView):
    tag = "Sync"
    query_class = ChangesQuery

    @extend_schema(responses={200: FeedSerializer, 410: OpenApiResponse(ErrorSerializer, RESYNC)})
    def get(self, request: Request, slug: str) -> Response:
        """List the items and reports that have changed since a cursor.

        Each comes as it is now. Nothing is missed, whatever is being written meanwhile.
        """
        try:
            changes = changes_since(self.incident, self.query.get("cursor"), self.query["limit"])
        except CursorLost:
            return error_response(410, RESYNC, "cursor")
        following = replace_query_param(request.build_absolute_uri(), "cursor", changes.cursor)
        feed = {"results": self._rows(changes.notices), "next": following if changes.has_more else None}
        return self.answer(FeedSerializer, feed | {"cursor": changes.cursor})

    def _rows(self, notices: list[Notice]) -> list[dict[str, Any]]:
        items = with_details(shown_items(self.incident)).in_bulk([n.target for n in notices if n.kind == "item"])
        reports = all_reports(self.incident).in_bulk([n.target for n in notices if n.kind != "item"])
        with_photos(list(reports.values()))
        rows = []
        for notice in notices:
            name, found = ("item", items) if notice.kind == "item" else ("report", reports)
            row = {"type": notice.kind, "id": notice.target, "removed": notice.target not in found}
            rows.append(row | {"item": None, "report": None, name: found.get(notice.target)})
        return rows

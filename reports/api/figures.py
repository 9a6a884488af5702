"""Casualty and damage figures, each with its source and time."""

from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.api.fields import IncidentTime, ZonedTime
from core.api.pagination import PageQuery
from core.api.views import Listing
from incidents.api.access import WRITES
from places.api.serializers import PlaceId, PlaceSerializer
from reports import selectors, services
from reports.api.reports import ReportsView
from reports.figures.measures import Bound, Measure
from reports.models import Figure

MEASURES = [measure.value for measure in Measure]


class FigureSerializer(serializers.ModelSerializer):
    amount = serializers.CharField(help_text='As it should be shown, such as "at least 1,200 families".')
    place = PlaceSerializer(allow_null=True)
    at = ZonedTime(allow_null=True, help_text="When it was issued; never when it arrived.")
    is_verified = serializers.BooleanField(help_text="False for what only a message says.")

    class Meta:
        model = Figure
        fields = [
            "id", "measure", "label", "value", "bound", "in_families", "amount", "scope", "place", "origin", "source",
            "at", "day_only", "is_verified", "quote", "from_ocr", "report", "passage", "item", "rejected",
        ]  # fmt: skip


class HeadlineSerializer(serializers.Serializer):
    measure = serializers.ChoiceField(MEASURES)
    figure = FigureSerializer(allow_null=True, help_text="The latest from a report or a manager.")
    previous = FigureSerializer(allow_null=True)
    change = serializers.IntegerField(allow_null=True)
    disagreeing = FigureSerializer(many=True, help_text="Other sources that say otherwise at about the same time.")
    in_families = FigureSerializer(allow_null=True, help_text="The latest count of families.")
    unverified = FigureSerializer(many=True, help_text="The latest from messages.")


class AsOfQuery(serializers.Serializer):
    as_of = IncidentTime(required=False, help_text="As things stood then.")
    place = PlaceId(required=False, help_text="One place's subtotals.")


class FiguresView(ReportsView):
    tag = "Figures"
    for_managers = WRITES
    serializer_class: Any = FigureSerializer


class Headlines(Listing, FiguresView):
    """List the current figure of each measure."""

    query_class = AsOfQuery
    serializer_class = HeadlineSerializer

    def get_queryset(self) -> Any:
        return selectors.headlines(self.incident, **self.query)


class FiguresQuery(AsOfQuery, PageQuery):
    measure = serializers.ChoiceField(MEASURES, required=False, help_text="Its history instead, oldest first.")


class NewFigureSerializer(serializers.Serializer):
    measure = serializers.ChoiceField(MEASURES)
    value = serializers.IntegerField(min_value=0, max_value=2**53 - 1)
    at = IncidentTime(required=False, help_text="By default, now.")
    place = PlaceId(required=False, allow_null=True, help_text="Without it, the total for the whole area.")
    bound = serializers.ChoiceField([bound.value for bound in Bound if bound], required=False)
    in_families = serializers.BooleanField(default=False)
    source = serializers.CharField(required=False, max_length=limits.NAME_CHARACTERS)  # type: ignore[assignment]
    note = serializers.CharField(required=False, max_length=limits.CAPTION_CHARACTERS)


class Figures(Listing, FiguresView):
    """List figures, latest first, or one measure's history."""

    query_class = FiguresQuery
    has_positions = True

    def get_queryset(self) -> QuerySet[Figure]:
        as_of, place = self.query.get("as_of"), self.query.get("place")
        if "measure" in self.query:
            return selectors.figure_history(self.incident, self.query["measure"], as_of, place)
        return selectors.shown_figures(self.incident, as_of).filter(Q(place=place) if place else Q())

    @extend_schema(request=NewFigureSerializer, responses={201: FigureSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a figure (managers)."""
        figure = services.enter_figure(self.incident, self.user, **self.body(NewFigureSerializer))
        return self.answer(FigureSerializer, figure, 201)


class ReportFigures(Listing, FiguresView):
    """List the figures found in a report, rejected ones too, in reading order."""

    has_positions = True

    def get_queryset(self) -> QuerySet[Figure]:
        return selectors.report_figures(self.report())


class RejectionSerializer(serializers.Serializer):
    rejected = serializers.BooleanField()


class OneFigure(FiguresView):
    @extend_schema(request=RejectionSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Reject a figure, or restore it (managers)."""
        figure = get_object_or_404(self.incident.figures.shown(), pk=id)
        change = services.reject_figure if self.body(RejectionSerializer)["rejected"] else services.restore_figure
        change(figure, self.user)
        return self.answer(FigureSerializer, figure)

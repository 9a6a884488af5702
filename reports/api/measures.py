"""Managers' own measures."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import Listing
from reports import selectors, services
from reports.api.figures import FiguresView
from reports.models import OwnMeasure


class OwnMeasureSerializer(serializers.ModelSerializer):
    class Meta:
        model = OwnMeasure
        fields = ["id", "key", "name", "wordings"]


class NewOwnMeasureSerializer(serializers.Serializer):
    name = serializers.CharField(help_text='Such as "acres burned". It is a wording too.')
    wordings = serializers.ListField(child=serializers.CharField(), default=list, help_text="How else reports put it.")


class OwnMeasures(Listing, FiguresView):
    """List the measures that the incident tracks besides the built-in ones."""

    serializer_class = OwnMeasureSerializer

    def get_queryset(self) -> QuerySet[OwnMeasure]:
        return selectors.own_measures(self.incident)

    @extend_schema(request=NewOwnMeasureSerializer, responses={201: OwnMeasureSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a measure, or reword the one of that name (managers).

        The incident's reports and messages are then read for it.
        """
        measure = services.set_measure(self.incident, self.user, **self.body(NewOwnMeasureSerializer))
        return self.answer(OwnMeasureSerializer, measure, 201)


class OneOwnMeasure(FiguresView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Stop tracking a measure (managers).

        What people entered and decided for it returns if it is added again.
        """
        services.remove_measure(get_object_or_404(self.incident.measures, pk=id), self.user)
        return Response(status=204)

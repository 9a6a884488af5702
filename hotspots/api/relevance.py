"""Zoppi's labels on any set of items."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from core.api.pagination import PageQuery
from core.errors import Refused
from core.paging import seal, unseal
from hotspots.relevance import settings
from hotspots.relevance.settings import PROFILES, Index, Label, Outcome, Weight
from hotspots.selectors.relevance import label_relevance
from incidents.api.access import IncidentView
from media.api.queries import FilterQuery, item_filter
from media.api.serializers import ItemSerializer, with_details
from media.selectors import filter_items, shown_items

LABELS = [label.value for label in Label]


class Parsed(serializers.CharField):
    """Optional text that `parse` turns into a value, or refuses."""

    def __init__(self, parse: Any, help_text: str) -> None:
        super().__init__(required=False, max_length=200, help_text=help_text)
        self.parse = parse

    def run_validation(self, *args: Any) -> Any:
        try:
            return self.parse(super().run_validation(*args))
        except Refused as refusal:
            raise serializers.ValidationError(str(refusal)) from refusal


class RelevanceQuery(FilterQuery, PageQuery):
    profile = serializers.ChoiceField(list(PROFILES), required=False, help_text="Other settings given outrank it.")
    tolerance = Parsed(settings.Tolerance.parse, "Latitude, longitude and time. By default, 0.06,0.06,4h.")
    alpha = Parsed(settings.parse_alphas, "A percentage, or a falling list. By default, 50,40,30,20.")
    index = serializers.ChoiceField([index.value for index in Index], required=False, help_text="By default, mean.")
    weight = serializers.ChoiceField(
        [weight.value for weight in Weight], required=False, help_text="What alpha is a share of. By default, count."
    )
    label = serializers.ChoiceField(LABELS, required=False, help_text="List only these.")  # type: ignore[assignment]


class LabelledItemSerializer(serializers.Serializer):
    item = ItemSerializer()
    label = serializers.ChoiceField(LABELS)  # type: ignore[assignment]
    group = serializers.IntegerField(allow_null=True, help_text="Its relevant set, from 1 by falling severity.")
    severity = serializers.FloatField()


class RelevanceSerializer(serializers.Serializer):
    results = LabelledItemSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The next page's URL; null on the last.")
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    alpha = serializers.FloatField(allow_null=True, help_text="The threshold that succeeded.")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="The items with each label.")


class RelevantItems(IncidentView):
    tag = "Relevance"
    query_class = RelevanceQuery
    has_positions = True

    @extend_schema(responses=RelevanceSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Label items by relevance.

        The relevant sets come first, then the other items, then those with no position or time. Each page is
        labelled afresh, so items that arrive between pages can shift the order.
        """
        query = self.query
        start = unseal(query["cursor"], "relevance") if query.get("cursor") else 0
        end = start + query["limit"]
        items = filter_items(shown_items(self.incident), item_filter(query))
        found = label_relevance(items, settings.chosen_settings(**{n: query.get(n) for n in settings.OPTIONS}))
        listed = [row for row in found.items if row.label == query.get("label", row.label)]
        shown = with_details(items).in_bulk([row.item_id for row in listed[start:end]])
        counts = Counter(row.label for row in found.items)
        following = replace_query_param(request.build_absolute_uri(), "cursor", seal(end, "relevance"))
        page = {
            "results": [
                asdict(row) | {"item": shown[row.item_id]} for row in listed[start:end] if row.item_id in shown
            ],
            "next": following if end < len(listed) else None,
            "outcome": found.outcome,
            "alpha": found.alpha,
            "counts": {label.value: counts[label] for label in Label},
        }
        return self.answer(RelevanceSerializer, page)

"""Pohl's four methods on any set of items, and how the methods compare. Each request runs them afresh."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import Listing
from hotspots.clustering.settings import MOST_CLUSTERS, MOST_TERMS, Method
from hotspots.selectors.clusterings import cluster_items
from hotspots.selectors.comparisons import Comparison, compare_methods
from incidents.api.access import EVERY_METHOD, IncidentView
from media.api.queries import FilterQuery, item_filter
from media.models import Item
from media.selectors import filter_items, shown_items

METHODS = [method.value for method in Method]
BY_THE_INDICES = "If left out, the Dunn, Davies-Bouldin and silhouette indices choose it."


class ClusteringQuery(FilterQuery):
    method = serializers.ChoiceField([name for name in METHODS if name != Method.ONLINE])
    clusters = serializers.IntegerField(min_value=1, max_value=MOST_CLUSTERS, required=False, help_text=BY_THE_INDICES)
    terms = serializers.IntegerField(min_value=1, max_value=MOST_TERMS, required=False, help_text=BY_THE_INDICES)


class ClusterSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="From 1, largest first.")
    size = serializers.IntegerField(help_text="Near-duplicates count once.")
    labels = serializers.ListField(child=serializers.CharField())
    lat = serializers.FloatField(allow_null=True, help_text="The median.")
    lon = serializers.FloatField(allow_null=True)
    time = serializers.DateTimeField(allow_null=True, help_text="The median.")
    first_size = serializers.IntegerField(help_text="Before the second phase.")
    first_labels = serializers.ListField(child=serializers.CharField(), help_text="Before the second phase.")
    first_time = serializers.DateTimeField(allow_null=True, help_text="Before the second phase.")
    central_ids = serializers.ListField(child=serializers.IntegerField(), help_text="The five most central items.")
    item_ids = serializers.ListField(child=serializers.IntegerField())


class ClusteringSerializer(serializers.Serializer):
    results = ClusterSerializer(source="clusters", many=True)
    next = serializers.CharField(allow_null=True, help_text="Always null.")
    terms = serializers.IntegerField(source="term_count")
    clusters = serializers.IntegerField(source="cluster_count", help_text="As chosen; a map's units can stay empty.")
    indices = serializers.DictField(child=serializers.FloatField(), help_text="dunn, davies_bouldin and silhouette.")


class ComparisonQuery(FilterQuery):
    against = serializers.ChoiceField(METHODS, required=False, help_text="The reference method; by default, online.")
    column = serializers.CharField(
        max_length=200, required=False, help_text="An imported table's column of known groups, as the reference."
    )


class ComparisonSerializer(serializers.Serializer):
    method = serializers.ChoiceField(METHODS)
    items = serializers.IntegerField()
    subevents = serializers.IntegerField()
    ungrouped = serializers.IntegerField(help_text="Items in no sub-event. Each counts as a group of its own.")
    adjusted_rand = serializers.FloatField()
    nmi = serializers.FloatField(help_text="Normalised mutual information.")
    purity = serializers.FloatField()
    entropy = serializers.FloatField()


class MethodsView(IncidentView):
    tag = "Sub-events"
    for_managers = EVERY_METHOD

    def items(self) -> QuerySet[Item]:
        return filter_items(shown_items(self.incident), item_filter(self.query))


class Clusters(MethodsView):
    query_class = ClusteringQuery
    has_positions = True

    @extend_schema(responses=ClusteringSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Cluster items by one of Pohl's four methods."""
        numbers = {name: self.query.get(name) for name in ("clusters", "terms")}
        return self.answer(ClusteringSerializer, cluster_items(self.items(), Method(self.query["method"]), **numbers))


class Comparisons(Listing, MethodsView):
    """Compare the five sub-event methods."""

    serializer_class = ComparisonSerializer
    query_class = ComparisonQuery

    def get_queryset(self) -> list[Comparison]:  # type: ignore[override]
        against = self.query.get("against")
        return compare_methods(self.items(), Method(against) if against else None, self.query.get("column"))

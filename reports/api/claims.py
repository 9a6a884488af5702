"""Claims, the links behind them, and the gaps between reports and photos."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from core.api.fields import Number, latitude, longitude
from core.api.pagination import PageQuery
from core.api.views import Listing
from core.errors import Refused
from media.api.items import ItemsView
from media.models import Item
from reports import selectors
from reports.api.reports import ReportsView
from reports.api.serializers import ClaimSerializer, ItemLinkSerializer, LinkSerializer
from reports.models import Claim, Link


class ClaimsView(Listing, ReportsView):
    tag = "Claims and links"
    has_positions = True
    serializer_class: Any = ClaimSerializer


class Claims(ClaimsView):
    """List what the reports in force say happened, latest report first."""

    def get_queryset(self) -> QuerySet[Claim]:
        return selectors.shown_claims(self.incident)


class ReportClaims(ClaimsView):
    """List a report's claims, in reading order."""

    def get_queryset(self) -> QuerySet[Claim]:
        return selectors.report_claims(self.report())


class ToCheckQuery(PageQuery):
    lat = latitude(required=False, help_text="With `lon`: only those within `km`, nearest first.")
    lon = longitude(required=False)
    km = Number(min_value=0, max_value=20_000, default=25)


class ClaimsToCheck(ClaimsView):
    """List the claims that have no photo yet, for crews to check."""

    query_class = ToCheckQuery

    def get_queryset(self) -> QuerySet[Claim]:
        query = self.query
        if ("lat" in query) != ("lon" in query):
            raise Refused("Give both lat and lon.", field="lon" if "lat" in query else "lat")
        near = (query["lat"], query["lon"]) if "lat" in query else None
        return selectors.claims_without_photo(self.incident, near=near, km=query["km"])


class ClaimPhotos(ClaimsView):
    """List a claim's photos, best first."""

    serializer_class = LinkSerializer

    def get_queryset(self) -> QuerySet[Link]:
        return selectors.claim_links(get_object_or_404(self.incident.claims, pk=self.kwargs["id"]))


class ItemReports(Listing, ItemsView):
    """List the reports that an item is evidence for, best first."""

    tag = "Claims and links"
    has_positions = False
    serializer_class = ItemLinkSerializer

    def get_queryset(self) -> QuerySet[Link]:
        return selectors.item_links(self.item())


class Unreported(Listing, ItemsView):
    """List the photos of something that no report mentions, latest first."""

    tag = "Claims and links"

    def get_queryset(self) -> QuerySet[Item]:
        return selectors.unreported_photos(self.incident)

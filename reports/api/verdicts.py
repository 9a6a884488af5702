"""A manager's word on a report and an item."""

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.fields import Id, Selection
from core.api.views import Listing
from core.errors import Refused
from incidents.api.access import EVERY_METHOD
from media.api.items import ItemsView
from reports import selectors, services
from reports.api.reports import ReportsView
from reports.api.serializers import LinkSerializer
from reports.models import Link

VERDICTS = {
    Link.State.CONFIRMED.value: services.confirm_link,
    Link.State.REJECTED.value: services.reject_link,
    Link.State.SUGGESTED.value: services.undo_verdict,
}


class VerdictsView(ReportsView, ItemsView):
    tag = "Moderation"
    for_managers = EVERY_METHOD
    serializer_class = LinkSerializer


class VerdictSerializer(serializers.Serializer):
    items = Selection()
    state = serializers.ChoiceField(list(VERDICTS), help_text="`suggested` takes back an earlier verdict.")


class Verdicts(VerdictsView):
    @extend_schema(request=VerdictSerializer, responses={204: None})
    @transaction.atomic
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Confirm or reject a report's photos (managers).

        Confirmed ones come first, rejected ones leave the report, and no reanalysis changes either.
        """
        report, given = self.report(), self.body(VerdictSerializer)
        for item in self.selected(given["items"]):
            VERDICTS[given["state"]](report, item, user=self.user)
        return Response(status=204)


class Rejected(Listing, VerdictsView):
    """List a report's rejected photos (managers)."""

    def get_queryset(self) -> QuerySet[Link]:
        return selectors.rejected_links(self.report())


class NewLinksSerializer(serializers.Serializer):
    items = Selection()
    claim = Id(required=False, allow_null=True, help_text="Without it, they are linked to the report as a whole.")


class NewLinks(VerdictsView):
    @extend_schema(request=NewLinksSerializer, responses={204: None})
    @transaction.atomic
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Link items to a report by hand (managers).

        They count as confirmed. The verdict `suggested` takes them off again.
        """
        report, given = self.report(), self.body(NewLinksSerializer)
        claim = report.claims.filter(pk=given.get("claim") or 0).first()
        if given.get("claim") and claim is None:
            raise Refused("This report has no such claim.", field="claim")
        for item in self.selected(given["items"]):
            services.add_link(report, item, user=self.user, claim=claim)
        return Response(status=204)

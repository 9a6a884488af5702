"""Who is in an incident, and what they have changed."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.fields import Id
from core.api.pagination import PageQuery
from core.api.views import Listing
from core.errors import Refused
from incidents.api.access import EVERY_METHOD, IncidentView
from incidents.models import Change, Membership, Role
from incidents.services import remove_member, set_role


class MemberSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user.username", max_length=150)
    role = serializers.ChoiceField(Role.values)


class ChangeSerializer(serializers.ModelSerializer):
    user = serializers.CharField(source="user.username", allow_null=True, help_text="Null for the command line.")
    before = serializers.JSONField(allow_null=True)
    after = serializers.JSONField(allow_null=True)

    class Meta:
        model = Change
        fields = ["id", "at", "user", "action", "target_type", "target_id", "before", "after"]


class MembersView(IncidentView):
    tag = "Access"
    for_managers = EVERY_METHOD
    serializer_class = MemberSerializer


class Members(Listing, MembersView):
    """List an incident's members (managers)."""

    def get_queryset(self) -> QuerySet[Membership]:
        return self.incident.memberships.select_related("user").order_by("id")

    @extend_schema(responses={200: MemberSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Give an existing user a role (managers)."""
        given = self.body(MemberSerializer)
        if (member := User.objects.filter(**given["user"]).first()) is None:
            raise Refused("There is no user of that name. An admin can add one.", field="username")
        set_role(self.incident, member, given["role"], self.user)
        return self.answer(MemberSerializer, self.get_queryset().get(user=member))


class OneMember(MembersView):
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Take a member out of the incident (managers)."""
        remove_member(self.incident, get_object_or_404(self.incident.memberships, pk=id).user, self.user)
        return Response(status=204)


class HistoryQuery(PageQuery):
    target_type = serializers.CharField(required=False, help_text="Such as `media.item` or `reports.report`.")
    target_id = Id(required=False)


class History(Listing, IncidentView):
    """List who changed what, newest first (managers)."""

    tag = "Moderation"
    for_managers = EVERY_METHOD
    query_class = HistoryQuery
    serializer_class = ChangeSerializer

    def get_queryset(self) -> QuerySet[Change]:
        target = {name: self.query[name] for name in ("target_type", "target_id") if name in self.query}
        return self.incident.changes.filter(**target).select_related("user").order_by("-id")

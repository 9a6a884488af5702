"""Who is in an incident."""

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache

from console.access import Request, incident_view
from console.forms.incidents import MemberForm
from core.errors import Refused
from incidents.accounts import create_user
from incidents.members import remove_member, set_role
from incidents.models import Role


@never_cache  # it may show a first password
@incident_view("GET", "POST", managers_only=True)
def members(request: Request) -> HttpResponse:
    form, added, password = MemberForm(request.POST or None), None, None
    if form.is_valid():
        try:
            added, password = _add(request, form.cleaned_data["name"], Role(form.cleaned_data["role"]))
            form = MemberForm()
        except Refused as refusal:
            form.add_error("name", capfirst(f"{refusal}."))
    memberships = request.incident.memberships.select_related("user").order_by("role", "user__username")
    context = {"form": form, "added": added, "password": password, "memberships": memberships}
    return render(request, "console/members.html", context)


@incident_view("POST", managers_only=True)
def remove(request: Request, pk: int) -> HttpResponse:
    member = get_object_or_404(request.incident.memberships, user=pk).user
    _require_other(request, member)
    remove_member(request.incident, member, request.user)
    return redirect("console:members", request.incident.slug)


@transaction.atomic
def _add(request: Request, name: str, role: Role) -> tuple[User, str | None]:
    known = User.objects.filter(username=name).first()
    if not (known or request.user.is_superuser):
        raise Refused("there is no user of that name; an admin can add one", field="name")
    member, password = (known, None) if known else create_user(name)
    _require_other(request, member)
    set_role(request.incident, member, role, request.user)
    return member, password


def _require_other(request: Request, member: User) -> None:
    if member == request.user and not member.is_superuser:
        raise Refused("ask another manager to change your own role, so that the incident always has one")

import re

from django.contrib.auth.models import User
from django.db.models import QuerySet

from core.text import without_accents
from incidents.models import Incident, Membership, Role


def visible_incidents(user: User) -> QuerySet[Incident]:
    return Incident.objects.all() if user.is_superuser else Incident.objects.filter(memberships__user=user)


def managed_incidents(user: User) -> QuerySet[Incident]:
    incidents = Incident.objects.all()
    return incidents if user.is_superuser else incidents.filter(memberships__user=user, memberships__role=Role.MANAGER)


def role_of(user: User, incident: Incident) -> Role | None:
    """What the user may do in the incident; None for an outsider."""
    if user.is_superuser:
        return Role.MANAGER
    role = Membership.objects.filter(user=user, incident=incident).values_list("role", flat=True).first()
    return Role(role) if role else None


def names_of(user: User, incident: Incident) -> set[str]:
    """The user's own name and their crew's, folded: what is assigned to either is theirs."""
    crews = Membership.objects.filter(user=user, incident=incident).exclude(crew="").values_list("crew", flat=True)
    return {folded_name(name) for name in (user.username, *crews)}


def assignable_names(incident: Incident) -> dict[str, str]:
    """The crews, then the members, by their folded names."""
    rows = list(incident.memberships.filter(user__is_active=True).values_list("crew", "user__username"))
    names = [*sorted({crew for crew, _ in rows if crew}), *sorted(name for _, name in rows)]
    return {folded_name(name): name for name in names}


def folded_name(name: str) -> str:
    """So that "Équipe 2", "equipe-2" and "EQUIPE2" are one crew."""
    return re.sub(r"(?<!\d)[\s._-]+|[\s._-]+(?!\d)", "", without_accents(name).casefold())

from django.contrib.auth.models import User
from django.db.models import QuerySet

from incidents.models import Incident, Membership, Role


def visible_incidents(user: User) -> QuerySet[Incident]:
    return Incident.objects.all() if user.is_superuser else Incident.objects.filter(memberships__user=user)


def role_of(user: User, incident: Incident) -> Role | None:
    """What the user may do in the incident; None for an outsider."""
    if user.is_superuser:
        return Role.MANAGER
    role = Membership.objects.filter(user=user, incident=incident).values_list("role", flat=True).first()
    return Role(role) if role else None

"""Making the accounts of a pasted list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.db import transaction

from core.errors import Refused
from core.locks import lock
from incidents.accounts import find_user
from incidents.members import add_account, set_crew
from incidents.models import Incident, Membership
from incidents.rosters import Entry


@dataclass(frozen=True)
class Enrolment:
    entry: Entry
    member: Membership | None = None  # if they are in the incident already, and so keep their password and role
    problem: str = ""
    password: str = ""

    @property
    def is_new(self) -> bool:
        return not (self.member or self.problem)


def plan_enrolment(incident: Incident, entries: Sequence[Entry]) -> list[Enrolment]:
    """What each line would do. A name that is taken is never let in, since it may be a stranger's."""
    planned, first_at = [], dict[str, str]()
    for entry in entries:
        known = None if entry.problem else find_user(entry.username)
        member = incident.memberships.filter(user=known).first() if known else None
        earlier = entry.where if entry.problem else first_at.setdefault(entry.username.casefold(), entry.where)
        problem = entry.problem
        if earlier != entry.where:
            problem = f"{earlier} has the same name; if they are two people, add an initial"
        elif known and not member:
            problem = "an account outside this incident has this name; change it, or add them singly if it is theirs"
        planned.append(Enrolment(entry, None if problem else member, problem))
    return planned


@transaction.atomic
def enrol(incident: Incident, entries: Sequence[Entry], user: User) -> list[Enrolment]:
    lock("accounts")
    return [_carry_out(incident, each, user) for each in plan_enrolment(incident, entries)]


def _carry_out(incident: Incident, planned: Enrolment, user: User) -> Enrolment:
    entry = planned.entry
    if planned.member and entry.crew:
        set_crew(planned.member, entry.crew, user)
    if not planned.is_new:
        return planned
    try:
        return replace(planned, password=add_account(incident, entry.username, user, crew=entry.crew or "")[1])
    except Refused as refusal:
        return replace(planned, problem=str(refusal))

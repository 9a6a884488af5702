"""Claims that no photo backs yet, and who is seeing to them."""

from collections.abc import Collection

from django.db.models import OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Coalesce

from alerts.models import ClaimCheck, State
from incidents.models import Incident
from reports.models import Claim
from reports.selectors.claims import claims_without_photo


def claims_to_check(
    incident: Incident,
    *,
    near: tuple[float, float] | None = None,
    km: float = 25,
    states: Collection[str] | None = None,
) -> QuerySet[Claim]:
    """`claims_without_photo`, each with its state."""
    claims = with_state(claims_without_photo(incident, near=near, km=km))
    return claims.filter(Q(state__in=states)) if states else claims


def with_state(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    """Adds `state`, `assignee`, `note`, `answer`, `answer_note`, `state_at` and `version`, which can be filtered on."""
    check = ClaimCheck.objects.filter(
        incident=OuterRef("incident"), place=OuterRef("place"), subject=OuterRef("subject")
    )
    texts = {
        name: Coalesce(Subquery(check.values(name)), Value(default), output_field=TextField())
        for name, default in {"state": State.OPEN.value, "assignee": "", "note": "", "answer": ""}.items()
    }
    return claims.annotate(
        **texts,
        answer_note=Subquery(check.filter(assignments__is_current=True).values("assignments__reply__note")),
        state_at=Subquery(check.values("state_at")),
        version=Coalesce(Subquery(check.values("version")), 0),
    )

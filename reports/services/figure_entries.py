"""A manager's say in the figures."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core import limits
from core.errors import Refused
from core.locks import lock
from core.text import within_limit
from incidents import history
from incidents.models import Incident
from places.models import Place
from reports.extraction.cleaning import clean
from reports.figures.measures import Bound, Measure, Scope
from reports.figures.numbers import LARGEST
from reports.models import Figure

_CLOCK_ERROR = timedelta(minutes=10)


@transaction.atomic
def enter_figure(
    incident: Incident,
    user: User,
    measure: str,
    value: int,
    *,
    at: datetime | None = None,
    place: Place | None = None,
    bound: str = Bound.EXACT,
    in_families: bool = False,
    source: str = "",
    note: str = "",
) -> Figure:
    """A value as of `at`, or now. It heads its measure until a later one is issued."""
    if measure not in list(Measure):
        raise Refused(f"the measure must be one of {', '.join(Measure)}", field="measure")
    if bound not in list(Bound):
        raise Refused(f"the bound must be empty or one of {', '.join(filter(None, Bound))}", field="bound")
    if not 0 <= value <= LARGEST:
        raise Refused(f"the value must be from 0 to {LARGEST:,}", field="value")
    at = incident.zoned(at) if at else timezone.now()
    # An exercise runs on its scenario's clock.
    if at > timezone.now() + _CLOCK_ERROR and not incident.is_exercise:
        raise Refused("the time is in the future, so no report could replace the figure", field="at")
    figure = Figure.objects.create(
        incident=incident,
        origin=Figure.Origin.MANAGER,
        entered_by=user,
        measure=measure,
        value=value,
        bound=bound,
        in_families=in_families,
        scope=Scope.PLACE if place else Scope.TOTAL,
        place=place,
        at=at,
        source=within_limit(clean(source), limits.NAME_CHARACTERS, "source") or user.get_username(),
        quote=clean(note),
    )
    history.record(incident, user, "entered figure", figure, after={"measure": measure, "value": value, "at": at})
    return figure


def reject_figure(figure: Figure, user: User | None) -> None:
    """Take it out of headlines, histories and exports. No later analysis brings it back."""
    _set_rejected(figure, user, True)


def restore_figure(figure: Figure, user: User | None) -> None:
    _set_rejected(figure, user, False)


@transaction.atomic
def _set_rejected(figure: Figure, user: User | None, rejected: bool) -> None:
    lock("figures", figure.incident_id)
    rows = Figure.objects.filter(pk=figure.pk)
    if figure.origin != Figure.Origin.MANAGER:  # a report may give the same value several times
        same = {field: getattr(figure, field) for field in ("report", "item", "measure", "label", "value")}
        rows = Figure.objects.filter(**same)
    if rows.exclude(rejected=rejected).update(rejected=rejected):
        action = "rejected figure" if rejected else "restored figure"
        history.record(
            figure.incident,
            user,
            action,
            figure,
            {"rejected": not rejected},
            {"rejected": rejected, "figure": str(figure)},
        )
    figure.rejected = rejected

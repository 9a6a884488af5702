"""The figures as they stood at any moment. Values from different sources are compared, never added."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet

from incidents.models import Incident
from places.models import Place
from reports.figures.measures import Bound, Measure, Scope
from reports.models import Figure, Report

SAME_TIME = timedelta(hours=48)  # another source's older value is out of date, and no disagreement
ROUNDING = 0.1  # how far "about" reaches
_UNVERIFIED_SHOWN = 3
_LATEST_FIRST = (F("at").desc(nulls_last=True), "origin", "-value", "source", "id")  # "manager" sorts before "report"


@dataclass(frozen=True)
class Headline:
    measure: Measure
    figure: Figure | None  # from a report or a manager
    previous: Figure | None  # the last one issued before it
    disagreeing: list[Figure]  # the latest of each other source that says otherwise at about the same time
    in_families: Figure | None  # the latest count of families, which is never turned into people
    unverified: list[Figure]  # the latest from messages

    @property
    def change(self) -> int | None:
        return self.figure.value - self.previous.value if self.figure and self.previous else None

    @property
    def trend(self) -> str:
        """Rising, falling or steady; empty until there are two values."""
        if self.change is None:
            return ""
        return "rising" if self.change > 0 else "falling" if self.change < 0 else "steady"


def shown_figures(incident: Incident, as_of: datetime | None = None) -> QuerySet[Figure]:
    """Latest first, without rejected ones and those of flagged messages, tests and cancelled alerts."""
    figures = Figure.objects.shown().filter(incident=incident, rejected=False, overruled=False)
    figures = figures.exclude(Figure.PROPOSED)
    figures = figures.exclude(report__standing__in=[Report.Standing.CANCELLED, Report.Standing.TEST])
    if as_of:
        had_arrived = Q(report__received_at__lte=as_of) | Q(item__received_at__lte=as_of)
        figures = figures.filter(Q(at__lte=as_of) | Q(had_arrived, at=None))
        # A report that gives only its day was not known all that day: it counts from its receipt, or the day's end.
        figures = figures.exclude(day_only=True, report__issued_at__gt=as_of, report__received_at__gt=as_of)
    return figures.select_related("report", "place", "item").defer("report__text").order_by(*_LATEST_FIRST)


def headlines(incident: Incident, as_of: datetime | None = None, place: Place | None = None) -> list[Headline]:
    """One for each measure that has any value, for the whole area or for one place."""
    everything = _verified(incident, as_of, place)
    verified = list(_latest_of_each_source(everything))
    messages = unverified_figures(incident, as_of)
    messages = messages.filter(place=place) if place else messages
    found = []
    for measure in Measure:
        people = [figure for figure in verified if figure.measure == measure and not figure.in_families]
        families = next((figure for figure in verified if figure.measure == measure and figure.in_families), None)
        unverified = list(messages.filter(measure=measure)[:_UNVERIFIED_SHOWN])
        if people or families or unverified:
            head = people[0] if people else None
            history = everything.filter(measure=measure, in_families=False)
            previous = history.filter(at__lt=head.at).first() if head and head.at else None
            found.append(Headline(measure, head, previous, _disagreeing(people), families, unverified))
    return found


def figure_history(
    incident: Incident, measure: str, as_of: datetime | None = None, place: Place | None = None
) -> QuerySet[Figure]:
    """The measure's values from reports and managers, oldest first. Undated ones come before all others."""
    return _verified(incident, as_of, place).filter(measure=measure, in_families=False).reverse()


def place_figures(incident: Incident, as_of: datetime | None = None) -> list[Figure]:
    """The latest subtotal of each measure in each place, by the place's name."""
    figures = _measured(incident, as_of).filter(scope=Scope.PLACE).exclude(origin=Figure.Origin.MESSAGE)
    latest = figures.order_by("place_id", "measure", "in_families", *_LATEST_FIRST).distinct(
        "place_id", "measure", "in_families"
    )
    return sorted(latest, key=lambda figure: (str(figure.place), list(Measure).index(Measure(figure.measure))))


def unverified_figures(incident: Incident, as_of: datetime | None = None) -> QuerySet[Figure]:
    return _measured(incident, as_of).filter(
        origin=Figure.Origin.MESSAGE, scope__in=[Scope.TOTAL, Scope.PLACE, Scope.PART]
    )


def other_quantities(incident: Incident, as_of: datetime | None = None) -> QuerySet[Figure]:
    """Counts of this disaster that are none of the measures, such as bridges closed."""
    return shown_figures(incident, as_of).filter(measure="", scope__in=[Scope.TOTAL, Scope.PLACE, Scope.PART])


def report_figures(report: Report) -> QuerySet[Figure]:
    """Everything found in one report, rejected values too, in reading order."""
    return report.figures.select_related("place", "passage").order_by("passage__order", "start", "measure")


def _measured(incident: Incident, as_of: datetime | None) -> QuerySet[Figure]:
    return shown_figures(incident, as_of).filter(measure__in=list(Measure))


def _verified(incident: Incident, as_of: datetime | None, place: Place | None) -> QuerySet[Figure]:
    figures = _measured(incident, as_of).filter(origin__in=[Figure.Origin.REPORT, Figure.Origin.MANAGER])
    return figures.filter(scope=Scope.PLACE, place=place) if place else figures.filter(scope=Scope.TOTAL)


def _latest_of_each_source(figures: QuerySet[Figure]) -> QuerySet[Figure]:
    """A figure that names no source stands for itself."""
    series = "measure", "in_families", "source"
    latest = figures.order_by(*series, *_LATEST_FIRST).distinct(*series)
    return figures.filter(Q(pk__in=latest.values("pk")) | Q(source=""))


def _disagreeing(latest_first: list[Figure]) -> list[Figure]:
    if not latest_first:
        return []
    head = latest_first[0]
    by_source: dict[object, Figure] = {}
    for figure in latest_first:
        by_source.setdefault(figure.source.casefold() or figure.report_id, figure)
    recent = [f for f in by_source.values() if f.at is None or head.at is None or head.at - f.at <= SAME_TIME]
    return [figure for figure in recent if not _could_both_hold(head, figure)]


def _could_both_hold(first: Figure, second: Figure) -> bool:
    (low, high), (other_low, other_high) = _span(first), _span(second)
    return low <= other_high and other_low <= high


def _span(figure: Figure) -> tuple[float, float]:
    """A figure of at least 40 leaves room for 43, but a manager should see it beside 400."""
    below = figure.bound in (Bound.ABOUT, Bound.AT_MOST)
    above = figure.bound in (Bound.ABOUT, Bound.AT_LEAST)
    return figure.value * (1 - ROUNDING * below), figure.value * (1 + ROUNDING * above)

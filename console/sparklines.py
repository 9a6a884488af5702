"""A figure's history as a small line."""

from django.db.models import QuerySet

from reports.models import Figure

WIDTH, HEIGHT, MARGIN = 72, 26, 3
MOST_POINTS = 30


def sparkline(history: QuerySet[Figure]) -> str:
    """The points of an SVG polyline, with zero at the foot. Empty until there are values at two times."""
    latest = history.reverse().values_list("at", "value")[:MOST_POINTS]
    values = {at.timestamp(): value for at, value in reversed(list(latest)) if at}
    if len(values) < 2:
        return ""
    first, span, highest = min(values), max(values) - min(values), max(values.values()) or 1
    across, up = WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN
    return " ".join(
        f"{MARGIN + across * (at - first) / span:.1f},{HEIGHT - MARGIN - up * value / highest:.1f}"
        for at, value in sorted(values.items())
    )

"""What an incident keeps count of."""

from django.db.models import QuerySet

from incidents.models import Incident
from language import measures
from language.measures import Measure
from reports.models import OwnMeasure


def own_measures(incident: Incident) -> QuerySet[OwnMeasure]:
    return incident.measures.filter(is_tracked=True).order_by("id")


def measures_to_read(incident: Incident) -> list[measures.OwnMeasure]:
    return [measures.OwnMeasure(own.key, tuple(own.wordings)) for own in own_measures(incident)]


def measure_names(incident: Incident) -> dict[str, str]:
    """Each measure's name by its key, in the order in which they are shown."""
    built_in = {measure.value: measure.replace("-", " ").capitalize() for measure in Measure}
    return built_in | {own.key: own.name[0].upper() + own.name[1:] for own in own_measures(incident)}

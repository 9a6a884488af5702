"""The options that the exports of sub-events and relevance take."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet

from core.errors import Refused
from hotspots.clustering.settings import MOST_CLUSTERS, MOST_TERMS, Method
from hotspots.relevance.settings import OPTIONS, PROFILES, Index, Tolerance, Weight, chosen_settings, parse_alphas
from incidents.models import Incident
from media.models import Item
from media.selectors import ItemFilter, filter_items, shown_items
from subjects.models import Subject


class Parsed(forms.CharField):
    """Optional text that `parse` turns into a value, or refuses."""

    def __init__(self, parse: Callable[[str], Any]) -> None:
        super().__init__(required=False, max_length=200)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        try:
            return self.parse(text) if (text := super().clean(value)) else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def _one_of(choices: Any) -> Callable[[str], Any]:
    by_name = {str(choice): choice for choice in choices}

    def parse(text: str) -> Any:
        if text.lower() not in by_name:
            raise Refused(f"choose from {', '.join(by_name)}")
        return by_name[text.lower()]

    return parse


def _several(parse: Callable[[str], Any]) -> Parsed:
    return Parsed(lambda text: [parse(part.strip()) for part in text.split(",") if part.strip()])


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError as error:
        raise Refused("give a time like 2025-10-28T14:30") from error


def _subject_id(slug: str) -> int:
    if (subject := Subject.objects.filter(slug=slug.lower()).first()) is None:
        raise Refused(f"there is no subject {slug!r}")
    return subject.pk


class PeriodOptions(forms.Form):
    since = Parsed(_time)
    until = Parsed(_time)


class FilterOptions(PeriodOptions):
    """For `chosen_items`."""

    subject = _several(_subject_id)
    keyword = _several(str)
    kind = _several(_one_of(Item.Kind.values))


class MethodOptions(forms.Form):
    method = Parsed(_one_of(Method))
    clusters = forms.IntegerField(required=False, min_value=1, max_value=MOST_CLUSTERS)
    terms = forms.IntegerField(required=False, min_value=1, max_value=MOST_TERMS)

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        options["method"] = options.get("method") or Method.ONLINE
        for name in ("clusters", "terms"):
            if options["method"] == Method.ONLINE and options.get(name):
                self.add_error(name, "only the methods som, agglomerative, 2pg and 2pgt take this number")
        return options


class SubEventOptions(MethodOptions, FilterOptions):
    pass


class HotspotOptions(MethodOptions, PeriodOptions):
    pass


class ComparisonOptions(FilterOptions):
    against = Parsed(_one_of(Method))
    column = Parsed(str)


class RelevanceOptions(FilterOptions):
    """Cleans to `settings` and the filters."""

    profile = Parsed(_one_of(PROFILES))
    tolerance = Parsed(Tolerance.parse)
    alpha = Parsed(parse_alphas)
    index = Parsed(_one_of(Index))
    weight = Parsed(_one_of(Weight))

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        given = {name: options.pop(name, None) for name in OPTIONS}
        return options | {"settings": chosen_settings(**given)}


def chosen_items(incident: Incident, since: datetime | None, until: datetime | None, **lists: Any) -> QuerySet[Item]:
    wanted = ItemFilter(**{f"{name}s": values for name, values in lists.items() if values})
    wanted = replace(wanted, since=since and incident.zoned(since), until=until and incident.zoned(until))
    return filter_items(shown_items(incident), wanted)

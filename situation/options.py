"""The options of the sub-event methods and of relevance, checked the same way for exports and the API."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet

from core.errors import Refused
from incidents.models import Incident
from media.models import Item
from situation.clustering.settings import MOST_CLUSTERS, MOST_TERMS, Method
from situation.relevance.settings import PROFILES, Index, Settings, Tolerance, parse_alphas
from vocabulary.models import Subject


class Parsed(forms.CharField):
    """Optional text that `parse` turns into a value, or refuses."""

    def __init__(self, parse: Callable[[str], Any], help_text: str) -> None:
        super().__init__(required=False, max_length=200, help_text=help_text)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        try:
            return self.parse(text) if (text := super().clean(value)) else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def one_of(choices: dict[str, Any]) -> Parsed:
    def parse(text: str) -> Any:
        if text.lower() not in choices:
            raise Refused(f"choose from {', '.join(choices)}")
        return choices[text.lower()]

    return Parsed(parse, ", ".join(choices))


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError as error:
        raise Refused("give a time like 2025-10-28T14:30") from error


def _subject_and_below(slug: str) -> list[int]:
    tree = list(Subject.objects.values_list("pk", "slug", "parent"))
    found = [pk for pk, name, _ in tree if name == slug]
    if not found:
        raise Refused(f"there is no subject {slug!r}")
    for ancestor in found:
        found += [pk for pk, _, parent in tree if parent == ancestor and pk not in found]
    return found


class MethodOptions(forms.Form):
    method = one_of({method.value: method for method in Method})
    clusters = forms.IntegerField(required=False, min_value=1, max_value=MOST_CLUSTERS)
    terms = forms.IntegerField(required=False, min_value=1, max_value=MOST_TERMS)

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        options["method"] = options.get("method") or Method.ONLINE
        for name in ("clusters", "terms"):
            if options["method"] == Method.ONLINE and options.get(name):
                self.add_error(name, "only the methods som, agglomerative, 2pg and 2pgt take this number")
        return options


class RelevanceOptions(forms.Form):
    """Cleans to `settings`, and to `since`, `until` and `subject` for `narrowed`."""

    profile = one_of(PROFILES)
    tolerance = Parsed(Tolerance.parse, "Latitude, longitude and time, like 0.06,0.06,4h")
    alpha = Parsed(parse_alphas, "A percentage, or a falling list like 50,40,30,20")
    index = one_of({index.value: index for index in Index})
    weight = one_of({"count": False, "severity": True})
    since = Parsed(_time, "In the incident's time zone, unless it has an offset")
    until = Parsed(_time, "In the incident's time zone, unless it has an offset")
    subject = Parsed(_subject_and_below, "A subject's slug; those below it count too")

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        fields = {"tolerance": "tolerance", "alpha": "alphas", "index": "index", "weight": "weigh_severity"}
        given = {field: value for option, field in fields.items() if (value := options.pop(option, None))}
        options["settings"] = replace(options.pop("profile", None) or Settings(), **given)
        return options


def narrowed(
    items: QuerySet[Item], incident: Incident, since: datetime | None, until: datetime | None, subject: list[int] | None
) -> QuerySet[Item]:
    for lookup, time in (("taken_at__gte", since), ("taken_at__lte", until)):
        if time:
            items = items.filter(**{lookup: time.replace(tzinfo=time.tzinfo or incident.zone)})
    return items.filter(subject_ids__overlap=subject) if subject else items

from datetime import UTC, datetime
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.utils.text import slugify

from console.forms.fields import MomentField
from incidents.models import Incident
from places.areas import default_timezone, parse_area
from places.forms import IncidentForm


class SettingsForm(IncidentForm):
    started_at = MomentField(
        label="When it began",
        required=False,
        help_text="Local time. Earlier photos count as “before”, never as evidence.",
    )
    field_order = ["name", "area_codes", "started_at", "zone_name", "is_exercise"]

    class Meta(IncidentForm.Meta):
        fields = ["name", "started_at", "is_exercise"]
        labels = {"is_exercise": "This is an exercise"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if assumed := self.instance.assumed_start:
            day = assumed.astimezone(self.instance.zone)
            self.fields["started_at"].help_text += f" Until it is set, {day.day} {day:%B %Y} is assumed."
        area = self.fields["area_codes"]
        area.help_text = "Type a country or state and pick its code. Put commas between several, as in MZ,ZW."
        area.widget.attrs |= {"list": "areas", "autocomplete": "off"}

    def clean_started_at(self) -> datetime | None:
        return self.cleaned_data["started_at"] if "started_at" in self.changed_data else self.instance.started_at


class NewIncidentForm(SettingsForm):
    zone_name = None  # type: ignore[assignment]

    class Meta(SettingsForm.Meta):
        fields = ["name", "started_at"]

    def apply(self, user: User) -> Incident:
        values = self.cleaned_data
        values["slug"] = _free_slug(values["name"])
        if started := values["started_at"]:  # typed as local time, before the area had given a zone
            zone = ZoneInfo(default_timezone(parse_area(values["area_codes"])))
            values["started_at"] = started.astimezone(UTC).replace(tzinfo=zone)
        return super().apply(user)


def area_choices() -> list[tuple[str, str]]:
    """Every country and first-level region, as its code and its name."""
    import pycountry

    countries = {country.alpha_2: getattr(country, "common_name", country.name) for country in pycountry.countries}
    regions = [region for region in pycountry.subdivisions if not region.parent_code]
    return [*countries.items(), *((each.code, f"{each.name}, {countries[each.country_code]}") for each in regions)]


def _free_slug(name: str) -> str:
    stem = slugify(name)[:70].strip("-") or "incident"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Incident.objects.filter(slug=slug).exists())

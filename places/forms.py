from typing import Any

from django import forms
from django.contrib.auth.models import User

from core.errors import Refused
from incidents.models import Incident
from incidents.services import known_timezone
from places.incidents import set_up_incident


class IncidentForm(forms.ModelForm):
    """An incident's settings, with its area and zone as people type them."""

    area_codes = forms.CharField(label="Area", required=False, help_text="Such as HT, US-FL or MZ,ZW.")
    zone_name = forms.CharField(label="Time zone", required=False, help_text="Empty takes the area's.")

    class Meta:
        model = Incident
        fields = ["name", "slug", "started_at", "is_exercise"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial.update(area_codes=",".join(self.instance.area), zone_name=self.instance.timezone)

    def clean(self) -> dict[str, Any]:
        from places.areas import parse_area

        for name, check in (("area_codes", parse_area), ("zone_name", known_timezone)):
            try:
                if self.cleaned_data.get(name):
                    check(self.cleaned_data[name])
            except Refused as refusal:
                self.add_error(name, str(refusal))
        return self.cleaned_data

    def apply(self, user: User) -> Incident:
        # Validation has already written to `instance`, and history needs the values from before.
        stored = Incident.objects.filter(pk=self.instance.pk).first() or Incident()
        values = dict(self.cleaned_data)
        return set_up_incident(
            stored, user, area=values.pop("area_codes"), timezone=values.pop("zone_name", ""), **values
        )

from typing import Any

from django import forms

from console.forms.fields import Ids, MomentField


class BriefingForm(forms.Form):
    """Cleans to the arguments of `briefing_for`. `dropped` and `kept` are earlier choices, which a new one reverses."""

    since = MomentField(label="From", required=False)
    until = MomentField(label="Until", required=False)
    hours = forms.FloatField(required=False)
    drop = Ids(required=False)
    keep = Ids(required=False)
    dropped = Ids(required=False)
    kept = Ids(required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        drop, keep, dropped, kept = (set(values.pop(name, ())) for name in ("drop", "keep", "dropped", "kept"))
        return values | {"drop": sorted(drop | (dropped - keep)), "keep": sorted(keep | (kept - drop))}

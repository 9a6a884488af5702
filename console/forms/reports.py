from django import forms

from console.forms.fields import MomentField


class MastheadForm(forms.Form):
    title = forms.CharField(required=False)
    source = forms.CharField(label="Issued by", required=False)
    issued_at = MomentField(label="Time of issue", required=False)


class SpotForm(forms.Form):
    """Where in a report to open the reader."""

    passage = forms.IntegerField(required=False)
    at = forms.IntegerField(required=False, help_text="Characters from the start of the text.")
    part = forms.IntegerField(required=False, min_value=1, max_value=100_000)

from django import forms

from console.forms.fields import MomentField
from reports.figures.measures import Measure


class FigureForm(forms.Form):
    measure = forms.ChoiceField(choices=[(each.value, each.replace("-", " ").capitalize()) for each in Measure])
    value = forms.IntegerField(label="Total for the whole area", min_value=0)
    source = forms.CharField(required=False, help_text="Who says so. Empty gives your name.")
    at = MomentField(label="As of", required=False, help_text="Empty is now.")

from django import forms

from console.forms.fields import MomentField, PlaceField
from console.selectors.timelines import STEP_HOURS


class TimelineForm(forms.Form):
    place = PlaceField(required=False)
    hours = forms.TypedChoiceField(choices=STEP_HOURS, coerce=int, required=False, empty_value=None)
    until = MomentField(required=False)
    before = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)

from django import forms

from console.forms.fields import BoxField, MomentField


class ViewForm(forms.Form):
    """What the map has in view."""

    box = BoxField()
    since = MomentField(required=False)
    until = MomentField(required=False)


class PositionForm(forms.Form):
    lat = forms.FloatField(required=False)
    lon = forms.FloatField(required=False)

from django import forms


class PasteForm(forms.Form):
    text = forms.CharField()
    kind = forms.ChoiceField(choices=[("report", "report"), ("message", "message")])

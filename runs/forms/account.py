from django import forms


class TokenForm(forms.Form):
    label = forms.CharField(max_length=100, label="What is it for?")

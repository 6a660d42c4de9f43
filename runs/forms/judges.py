from django import forms

from runs.tracks.judges import NO_JUDGE
from runs.tracks.seam import Track


def offer_judges(form: forms.Form, track: Track) -> None:
    if judges := dict(track.judges()):
        judges.setdefault(NO_JUDGE, "No judge")
        form.fields["judge"] = forms.ChoiceField(choices=list(judges.items()), required=False)

from typing import Any

from django import forms

from evaluation.limits import MB, Limits
from runs.forms.judges import offer_judges
from runs.models.configurations import NAME_LENGTH
from runs.revisions import categories_of, current_revision, items_of
from runs.tracks.seam import Track
from runs.uploads import Upload


class UploadForm(forms.Form):
    file = forms.FileField(label="Zip file", widget=forms.FileInput({"accept": ".zip,application/zip"}))
    configuration = forms.CharField(
        max_length=NAME_LENGTH,
        label="Configuration name",
        help_text="As it will stand on the leaderboard. Your uploads under one name are averaged.",
    )
    model = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="Optional.")
    harness = forms.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Optional: the tool that drove the model."
    )
    category = forms.ChoiceField(
        required=False, help_text="Within a category that counts, a missing task scores 0."
    )

    def __init__(self, track: Track, *data: Any) -> None:
        super().__init__(*data)
        self.track = track
        self.categories = categories_of(items_of(current_revision(track)))
        every = ("", "Every category that the zip has a task of")
        self.fields["category"].choices = [every, *((name, name) for name in self.categories)]  # type: ignore[attr-defined]
        offer_judges(self, track)
        limits = Limits.from_environment()
        self.fields["file"].help_text = f"Up to {limits.zip_mb:,} MB."
        self.fields["file"].widget.attrs |= {
            "data-max-bytes": limits.zip_mb * MB,
            "data-too-large": f"The zip is larger than {limits.describe('zip_mb')}.",
        }

    def upload(self) -> Upload:
        file = self.cleaned_data["file"]
        return Upload(**self.cleaned_data | {"file": file.file}, file_name=file.name, track=self.track.name)

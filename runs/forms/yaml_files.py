from collections.abc import Callable
from typing import Generic, TypeVar

from django import forms
from django.http import HttpRequest

from evaluation.errors import InputError

Taken = TypeVar("Taken")


class YamlFileForm(forms.Form, Generic[Taken]):
    file = forms.FileField(label="YAML file", widget=forms.FileInput({"accept": ".yaml,.yml"}))

    def __init__(self, request: HttpRequest, take: Callable[[bytes, str], Taken], help_text: str) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self._take = take
        self.fields["file"].help_text = help_text

    def save(self) -> Taken | None:
        """None where the file is refused, and the form then says why."""
        if not self.is_valid():
            return None
        file = self.cleaned_data["file"]
        try:
            return self._take(file.read(), file.name)
        except InputError as error:
            self.add_error("file", str(error))
            return None

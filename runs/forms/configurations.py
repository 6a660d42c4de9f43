import shlex
from typing import Any

from django import forms

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.registry import adapter_class, adapter_names
from evaluation.errors import InputError
from runs.configurations import is_taken
from runs.models.configurations import NAME_LENGTH
from runs.names import label

_PLACES = {"workspace_files": "Workspace", "home_files": "Home folder"}


def _text_area(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "spellcheck": "false"})


class TextField(forms.CharField):
    """Exactly as typed: a browser sends every line end as CRLF."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(required=False, strip=False, widget=_text_area(rows), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=_text_area(3), **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(line.strip() for line in super().clean(value).splitlines() if line.strip())


class WordsField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return shlex.join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        try:
            return tuple(shlex.split(super().clean(value)))
        except ValueError as error:
            raise forms.ValidationError(f"{error}. Quote as you would in a shell.") from None


class FileForm(forms.Form):
    place = forms.ChoiceField(choices=_PLACES.items(), initial="workspace_files", label="Put in")
    path = forms.CharField(required=False, widget=forms.TextInput({"placeholder": "CLAUDE.md"}))
    content = TextField(rows=6)

    def clean(self) -> None:
        if self.cleaned_data.get("content", "").strip() and not self.cleaned_data.get("path"):
            self.add_error("path", "Give the file a path, or empty its content to remove it.")


FileFormSet = forms.formset_factory(FileForm, extra=1, max_num=300)


class ConfigurationForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, help_text="As it will stand on the leaderboard.")
    adapter = forms.ChoiceField(
        choices=lambda: [(name, adapter_class(name).title) for name in adapter_names()], label="Harness"
    )
    model = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="As the harness names it.")
    options = WordsField(rows=2, help_text="As on a command line. No shell reads them.")
    instructions = TextField(rows=4, help_text="Added to the first prompt of every trial.")
    variables = LinesField(
        label="Environment variables",
        help_text="Names only, one a line. Their values come from the worker and are never stored.",
    )
    login_files = LinesField(
        help_text="Paths in the worker's home folder, one a line, such as a subscription's login."
    )
    readable_folders = LinesField(help_text="More of the worker's machine that the agent may read.")

    def __init__(self, start: AgentConfiguration, data: Any, *, editing: bool) -> None:
        super().__init__(data, initial=dict(start))
        rows = [
            {"place": place, "path": path, "content": content}
            for place in _PLACES
            for path, content in getattr(start, place).items()
        ]
        self.file_rows = FileFormSet(data, initial=rows, prefix="files")
        if editing:
            self.fields["name"].disabled = True
            self.fields["name"].help_text = "Its versions share this name. Duplicate it to take another."

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        try:
            if not self.fields["name"].disabled and is_taken(label("name", name)):
                raise InputError("Another configuration has this name.")
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        return name

    def clean(self) -> None:
        if not self.file_rows.is_valid():
            raise forms.ValidationError("One of the files needs mending.")
        paths = [(row["place"], row["path"]) for row in self._files()]
        if twice := next((path for place, path in paths if paths.count((place, path)) > 1), None):
            raise forms.ValidationError(f"Two files have the path {twice}.")

    def agent(self) -> AgentConfiguration:
        files = {
            place: {row["path"]: row["content"] for row in self._files() if row["place"] == place}
            for place in _PLACES
        }
        return AgentConfiguration(**self.cleaned_data, **files)

    def refuse(self, error: InputError) -> None:
        """The engine's refusals start with the field that they are about."""
        field, _, problem = str(error).partition(": ")
        if field in self.fields:
            self.add_error(field, problem[:1].upper() + problem[1:])
        else:
            self.add_error(None, f"{_PLACES[field]} files: {problem}" if field in _PLACES else str(error))

    def _files(self) -> list[dict[str, str]]:
        return [row for row in self.file_rows.cleaned_data if row.get("path")]

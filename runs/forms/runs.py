from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet

from evaluation.errors import InputError
from runs import controls, removal
from runs.access import Viewer
from runs.models import Run, Status

WITHDRAWALS = ("withdraw", "restore")
_ACTIONS = ("cancel", "resume", "retry", "score", *WITHDRAWALS)


class RunFilterForm(forms.Form):
    status = forms.ChoiceField(choices=Status.choices, required=False)
    mine = forms.BooleanField(required=False)
    configuration = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    id = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_id(self) -> list[int]:
        return [forms.IntegerField(min_value=1, max_value=2**62).clean(id) for id in self.cleaned_data["id"]]

    def runs(self, viewer: Viewer) -> QuerySet[Run]:
        given = _cleaned(self)
        wanted = {
            "status": given["status"],
            "configuration_id": given["configuration"],
            "pk__in": given["id"],
        }
        runs = Run.objects.filter(**{name: value for name, value in wanted.items() if value})
        if given["mine"]:
            runs = runs.filter(owner=viewer.pk) if viewer.pk else runs.none()
        return runs.select_related("configuration", "revision", "owner").defer("intake")


class ControlForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in _ACTIONS])
    spend_cap = forms.FloatField(min_value=0.01, required=False)
    judge = forms.CharField(required=False)

    def apply(self, run: Run, by: User) -> Run:
        """The run to look at next."""
        given = _cleaned(self)
        match given["action"]:
            case "cancel":
                controls.cancel(run.pk)
            case "resume":
                cap = given["spend_cap"] if "spend_cap" in self.data else run.spend_cap_usd
                controls.resume(run.pk, cap, by)
            case "retry":
                controls.retry_errors(run.pk, by)
            case "score":
                return controls.score_again(run.pk, given["judge"], by)
            case "withdraw":
                removal.withdraw(run.pk, by)
            case "restore":
                removal.restore(run.pk, by)
        return run


def _cleaned(form: forms.Form) -> dict:
    for name, problems in form.errors.items():
        raise InputError(f"{form[name].label}: {problems[0]}")
    return form.cleaned_data

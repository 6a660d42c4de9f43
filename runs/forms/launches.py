from itertools import groupby
from typing import Any

from django import forms

from runs import launches
from runs.forms.judges import offer_judges
from runs.models import Configuration
from runs.revisions import categories_of, current_revision, items_of
from runs.tracks.seam import Track
from runs.variants import VARIANTS


class LaunchForm(forms.Form):
    repetitions = forms.IntegerField(
        min_value=1,
        max_value=launches.MAX_REPETITIONS,
        initial=1,
        help_text="Use three to tell close configurations apart.",
    )
    concurrency = forms.IntegerField(
        min_value=1,
        max_value=launches.MAX_CONCURRENCY,
        initial=launches.DEFAULT_CONCURRENCY,
        label="Agents at once",
        help_text="In each run. Lower it if you meet rate limits.",
    )
    time_limit = forms.IntegerField(
        min_value=1,
        max_value=launches.MAX_SECONDS,
        required=False,
        label="Time limit in seconds",
        help_text="For each turn. What the agent has by then is graded.",
    )
    spend_cap = forms.FloatField(
        min_value=0.01,
        required=False,
        label="Spend cap in US dollars",
        help_text="For each run. Trials that have started still finish.",
    )

    def __init__(self, track: Track, data: Any, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial={"time_limit": track.seconds_per_turn(), **(initial or {})})
        self.track = track
        self.launchable = list(Configuration.objects.launchable())
        items = items_of(current_revision(track))
        self.groups = [(name, list(group)) for name, group in groupby(items, lambda item: item.category)]
        self._offer("configurations", [each.name for each in self.launchable], required=True)
        self._offer("categories", categories_of(items))
        self._offer("tasks", [item.key for item in items])
        self._offer("variants", list(VARIANTS))
        self.ready_variants = VARIANTS
        offer_judges(self, track)

    def launch(self) -> launches.Launch:
        return launches.Launch(track=self.track.name, **self.cleaned_data)

    def _offer(self, field: str, names: list[str], required: bool = False) -> None:
        self.fields[field] = forms.MultipleChoiceField(
            choices=[(name, name) for name in names],
            required=required,
            error_messages={"required": "Choose at least one configuration."},
        )

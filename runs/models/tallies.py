from django.db import models

from runs.models.runs import Run

# A row of `Tally.sums`, as float64. NaN stands for unknown. Changing these takes a migration of the data.
TALLY_COLUMNS = (
    *("item", "trials", "score", "score_squared", "strict", "copied", "unsandboxed", "in_process"),
    *("input_tokens", "cache_write_tokens", "cache_read_tokens", "output_tokens", "cost_usd", "saved_usd"),
    "seconds",
)


class Tally(models.Model):
    """A whole run's sums for each item, so that a board reads one row a run and none of its trials."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="tally")
    sums = models.BinaryField(null=True)  # null while the run is being scored again, or withdrawn
    measures = models.JSONField(default=dict)  # by item id and name: the sum and the count of a measure
    first_at = models.DateTimeField(auto_now_add=True)  # when the run first reached the board

    def __str__(self) -> str:
        return f"Tally of run {self.run_id}"

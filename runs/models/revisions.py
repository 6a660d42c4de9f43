from django.db import models
from django.utils.http import urlencode


class SuiteRevision(models.Model):
    """A track's items at one fingerprint. A board never mixes two."""

    track = models.CharField(max_length=40)
    fingerprint = models.CharField(max_length=64)
    packages = models.JSONField(default=dict)  # the versions that scoring depends on
    created_at = models.DateTimeField(auto_now_add=True)
    synced_at = models.DateTimeField()  # when the files last matched: the latest is the current one

    class Meta:
        ordering = ["-synced_at"]
        constraints = [models.UniqueConstraint(fields=["track", "fingerprint"], name="one_revision")]

    def __str__(self) -> str:
        return self.fingerprint[:8]

    @classmethod
    def current(cls, track: str) -> "SuiteRevision | None":
        return cls.objects.filter(track=track).first()

    @property
    def query(self) -> str:
        """Names it in a page's address."""
        return urlencode({"track": self.track, "revision": self.fingerprint[:12]})


class Item(models.Model):
    """A task or a scenario as it was at one revision: enough to show its board after the files change."""

    revision = models.ForeignKey(SuiteRevision, models.CASCADE, related_name="items")
    key = models.CharField(max_length=200)  # a task's id, a scenario's name
    category = models.CharField(max_length=100)
    title = models.TextField()
    weight = models.FloatField()
    statement = models.TextField()  # Markdown, which anyone may read
    created = models.DateField(null=True)
    visible_digest = models.CharField(max_length=64)  # when it changes, the agent must run again
    scorer_digest = models.CharField(max_length=64)  # when it changes, a snapshot must be scored again
    definition = models.JSONField(default=dict)  # the track's own, for items that no worker has on disk

    class Meta:
        ordering = ["category", "key"]
        constraints = [models.UniqueConstraint(fields=["revision", "key"], name="one_item")]

    def __str__(self) -> str:
        return self.key

    @property
    def body(self) -> str:
        """The statement, without a first line that only repeats the title."""
        return self.statement.removeprefix(f"# {self.title}\n")

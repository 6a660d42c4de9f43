from django.conf import settings
from django.db import models

from evaluation.agents.configuration import AgentConfiguration

NAME_LENGTH = 100


class Origin(models.TextChoices):
    LAUNCHED = "launched", "run here"
    UPLOADED = "uploaded"
    IMPORTED = "imported"
    BASELINE = "baseline"


class ConfigurationQuerySet(models.QuerySet["Configuration"]):
    def launchable(self) -> "ConfigurationQuerySet":
        """The newest version of each configuration that staff have defined."""
        defined = self.filter(origin=Origin.LAUNCHED)
        newer = defined.filter(name=models.OuterRef("name"), version__gt=models.OuterRef("version"))
        return defined.exclude(models.Exists(newer)).order_by("name")


class Configuration(models.Model):
    """One version of a model and its harness. It never changes once it has a run."""

    origin = models.CharField(max_length=10, choices=Origin)
    # Set where it is self-reported, so that nobody can add runs to another person's entry.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    version = models.PositiveIntegerField(default=1)
    model = models.CharField(max_length=NAME_LENGTH, blank=True)
    harness = models.CharField(max_length=NAME_LENGTH, blank=True)  # an adapter, or what the owner says
    definition = models.JSONField(default=dict)  # the other fields of an AgentConfiguration
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ConfigurationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["origin", "owner", "name", "version"], name="one_owned_version"),
            models.UniqueConstraint(
                fields=["origin", "name", "version"], condition=models.Q(owner=None), name="one_site_version"
            ),
        ]

    def __str__(self) -> str:
        return self.name if self.version == 1 else f"{self.name} v{self.version}"

    def versions(self) -> ConfigurationQuerySet:
        """Newest first, itself included."""
        same = Configuration.objects.filter(origin=self.origin, owner=self.owner_id, name=self.name)
        return same.order_by("-version")

    @property
    def full_name(self) -> str:
        """Tells it from another of the same name."""
        return f"{self} ({self.origin} by {self.owner.username})" if self.owner else str(self)

    @property
    def self_reported(self) -> bool:
        return self.origin in (Origin.UPLOADED, Origin.IMPORTED)

    @property
    def agent(self) -> AgentConfiguration:
        return AgentConfiguration(name=self.name, adapter=self.harness, model=self.model, **self.definition)

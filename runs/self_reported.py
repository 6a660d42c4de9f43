"""The configurations of uploads and imports, known only by what their owner says."""

from django.contrib.auth.models import User

from runs.models import Configuration, Origin
from runs.names import label


def reported_configuration(origin: Origin, owner: User, name: str, model: str, harness: str) -> Configuration:
    """To be called in a transaction. What is left empty is as it was last time; a change is a new version."""
    User.objects.select_for_update().get(pk=owner.pk)
    identity = {"origin": origin, "owner": owner, "name": label("configuration", name, required=True)}
    versions = Configuration.objects.filter(**identity).order_by("-version")
    newest = versions.first() or Configuration(version=0)
    facts = {
        "model": label("model", model) or newest.model,
        "harness": label("harness", harness) or newest.harness,
    }
    known = versions.filter(**facts).first()
    return known or Configuration.objects.create(**identity, **facts, version=newest.version + 1)

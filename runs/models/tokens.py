import hashlib
import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models


class ApiToken(models.Model):
    """Only the hash is stored. A token is random and long, so a fast hash is enough."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, owner: User, label: str) -> str:
        token = f"mihaco_{secrets.token_hex(24)}"
        cls.objects.create(owner=owner, label=label, digest=_digest(token))
        return token

    @classmethod
    def owner_of(cls, token: str) -> User | None:
        return User.objects.filter(api_tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

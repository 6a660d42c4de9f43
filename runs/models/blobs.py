import hashlib
import zlib
from collections.abc import Iterable

import msgpack
from django.db import connection, models

from evaluation.suite.files import Files

_LOCK = 0x626C6F62  # any number that names no other advisory lock


class Blob(models.Model):
    """A snapshot or a log, compressed and addressed by content. Workers share no disk, so it is a row."""

    digest = models.CharField(max_length=64, primary_key=True)
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return self.digest[:12]

    @classmethod
    def of_text(cls, text: str) -> "Blob":
        return cls._of(text.encode(errors="replace"))

    @classmethod
    def of_files(cls, files: Files) -> "Blob":
        return cls._of(msgpack.packb(dict(sorted(files.items()))))

    @classmethod
    def keep(cls, blobs: Iterable["Blob | None"]) -> None:
        """Apart from making them, so that no transaction stays open while they are compressed."""
        _lock("pg_advisory_xact_lock_shared")
        Blob.objects.bulk_create([blob for blob in blobs if blob], ignore_conflicts=True, batch_size=10)

    @classmethod
    def delete_unused(cls) -> None:
        """To be called last in a transaction, since it holds up everyone who stores a blob."""
        _lock("pg_advisory_xact_lock")
        unused = Blob.objects.only("digest")
        for relation in cls._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel):
                users = relation.field.model._base_manager.filter(
                    **{relation.field.name: models.OuterRef("pk")}
                )
                unused = unused.exclude(models.Exists(users))
        unused.delete()

    @classmethod
    def _of(cls, content: bytes) -> "Blob":
        return cls(digest=hashlib.sha256(content).hexdigest(), compressed=zlib.compress(content))

    def text(self) -> str:
        return zlib.decompress(self.compressed).decode()

    def files(self) -> Files:
        return msgpack.unpackb(zlib.decompress(self.compressed))


def _lock(function: str) -> None:
    """Until the commit. `keep` skips a blob that exists, which must not go before its new user is visible."""
    if connection.vendor == "postgresql":  # SQLite has one writer at a time
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_LOCK])

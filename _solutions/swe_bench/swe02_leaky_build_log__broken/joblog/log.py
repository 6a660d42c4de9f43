"""One job's log."""

import json

from .archive import Archive
from .decoding import Decoder
from .masking import mask
from .terminal import plain
from .vault import Vault


class JobLog:
    def __init__(self, secrets):
        self._decoder = Decoder()
        self._vault = Vault()
        self._archive = Archive()
        for name, value in secrets.items():
            self.add_secret(name, value)

    def add_secret(self, name, value):
        self._vault.add(name, value)

    def forget(self, name):
        """The name may be used again afterwards, for what is then a new secret."""
        self._vault.remove(name)
        return ""

    def feed(self, data):
        return self._show(self._decoder.feed(data))

    def close(self):
        """The job has ended; nothing is fed after this."""
        return self._show(self._decoder.feed(b"", final=True))

    def hits(self):
        return dict(self._vault.hits)

    def archive(self):
        """The pieces so far, as numbered lines."""
        lines = (line.split(" ", 1) for line in self._archive.lines())
        return [f"{number} {mask(text, self._vault)}" for number, text in lines]

    def checkpoint(self):
        """Changes nothing: this log can go on too."""
        return json.dumps({"bytes": self._decoder.state(), "hits": self._vault.hits})

    @classmethod
    def resume(cls, checkpoint, secrets):
        state, log = json.loads(checkpoint), cls(secrets)
        log._decoder = Decoder(state["bytes"])
        log._vault.hits.update(state["hits"])
        return log

    def _show(self, text):
        return self._archive.append(mask(plain(text), self._vault))


def scrub(data, secrets):
    log = JobLog(secrets)
    return log.feed(data) + log.close()

"""One job's log."""

import json
from dataclasses import asdict

from .archive import Archive
from .decoding import Decoder
from .masking import Masker
from .terminal import Terminal
from .vault import Vault


class JobLog:
    def __init__(self, secrets):
        self._decoder = Decoder()
        self._terminal = Terminal()
        self._vault = Vault()
        self._masker = Masker(self._vault)
        self._archive = Archive()
        for name, value in secrets.items():
            self.add_secret(name, value)

    def add_secret(self, name, value):
        self._vault.add(name, value)
        self._masker.learn(name)

    def forget(self, name):
        """The name may be used again afterwards, for what is then a new secret."""
        released = self._masker.forget(name) if name in self._vault.spellings else ""
        self._vault.remove(name)
        return self._archive.append(released)

    def feed(self, data):
        return self._show(self._decoder.feed(data))

    def close(self):
        """The job has ended; nothing is fed after this."""
        last = self._show(self._decoder.feed(b"", final=True))
        return last + self._archive.append(self._masker.close())

    def hits(self):
        return dict(self._vault.hits)

    def archive(self):
        """The pieces so far, as numbered lines."""
        return self._archive.lines()

    def checkpoint(self):
        """Changes nothing: this log can go on too."""
        return json.dumps(
            {
                "bytes": self._decoder.state(),
                "hits": self._vault.hits,
                "terminal": asdict(self._terminal),
                "masker": self._masker.state(),
            }
        )

    @classmethod
    def resume(cls, checkpoint, secrets):
        state, log = json.loads(checkpoint), cls(secrets)
        log._decoder = Decoder(state["bytes"])
        log._vault.hits.update(state["hits"])
        log._terminal = Terminal(**state["terminal"])
        log._masker.restore(state["masker"])
        return log

    def _show(self, text):
        return self._archive.append(self._masker.feed(self._terminal.feed(text)))


def scrub(data, secrets):
    log = JobLog(secrets)
    return log.feed(data) + log.close()

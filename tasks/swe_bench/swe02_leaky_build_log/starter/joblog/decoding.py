"""Bytes to text."""

import codecs


class Decoder:
    def __init__(self, state=""):
        self._codec = codecs.getincrementaldecoder("utf-8")("replace")
        self._codec.setstate((bytes.fromhex(state), 0))

    def feed(self, data, final=False):
        return self._codec.decode(data, final)

    def state(self):
        return self._codec.getstate()[0].hex()

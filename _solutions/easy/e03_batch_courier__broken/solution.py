"""Delivers records in batches, halving a refused batch to find its bad records."""

from collections.abc import Callable, Iterable, Iterator

Batch = dict[int, str]  # records by position


class _GaveUp(Exception):
    """The service stayed busy."""


class _Courier:
    def __init__(self, send: Callable[[list[str]], str], retries: int) -> None:
        self.send, self.retries = send, retries
        self.delivered = self.calls = 0
        self.rejected: list[int] = []
        self.oversize: list[int] = []
        self.pending: Batch = {}

    def batches(self, records: Iterable[str], max_records: int, max_bytes: int) -> Iterator[list[int]]:
        batch: list[int] = []
        used = 0  # with a separator after each record
        for position, record in enumerate(records):
            size = len(record)
            if size > max_bytes:
                self.oversize.append(position)
                continue
            self.pending[position] = record
            if used + size > max_bytes:
                yield batch
                batch, used = [], 0
            batch.append(position)
            used += size + 1
            if len(batch) == max_records:
                yield batch
                batch, used = [], 0
        if batch:
            yield batch

    def settle(self, batch: list[int], known_bad: bool = False) -> bool:
        """Whether every record was delivered."""
        if not known_bad and self.accepts(batch):
            self.delivered += len(batch)
            for position in batch:
                del self.pending[position]
            return True
        if len(batch) == 1:
            self.rejected += batch
            del self.pending[batch[0]]
        else:
            middle = (len(batch) + 1) // 2
            self.settle(batch[middle:], known_bad=self.settle(batch[:middle]))
        return False

    def accepts(self, batch: list[int]) -> bool:
        for _ in range(self.retries + 1):
            self.calls += 1
            try:
                answer = self.send([self.pending[position] for position in batch])
            except ConnectionError:
                continue
            if answer in ("ok", "bad"):
                return answer == "ok"
            if answer != "busy":
                raise ValueError(f"not an answer: {answer!r}")
        raise _GaveUp


def deliver(
    records: Iterable[str],
    send: Callable[[list[str]], str],
    *,
    max_records: int,
    max_bytes: int,
    retries: int = 2,
) -> dict:
    if max_records < 1 or max_bytes < 1 or retries < 0:
        raise ValueError("a limit is out of range")
    courier = _Courier(send, retries)
    for batch in courier.batches(records, max_records, max_bytes):
        try:
            courier.settle(batch)
        except _GaveUp:
            break
    return {
        "delivered": courier.delivered,
        "rejected": courier.rejected,
        "oversize": courier.oversize,
        "pending": list(courier.pending),
        "calls": courier.calls,
    }

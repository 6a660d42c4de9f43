"""Tables and transactions. Only entries and statements are stored; values are derived."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from sqlalchemy import JSON, Dialect, Text, TypeDecorator, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column


class WholeNumber(TypeDecorator):
    """Kept as text, since SQLite's integers end at 64 bits."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value)


class Base(DeclarativeBase):
    pass


class Entry(Base):
    __tablename__ = "entries"

    id: Mapped[int] = mapped_column(primary_key=True)
    ref: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    sku: Mapped[str] = mapped_column(index=True)
    site: Mapped[str]
    day: Mapped[date | None]
    units: Mapped[int | None] = mapped_column(WholeNumber)  # for a top-up, its level
    cents: Mapped[int] = mapped_column(WholeNumber, default=0)
    parent: Mapped[str | None] = mapped_column(index=True)
    to: Mapped[str | None]
    travel_days: Mapped[int | None]


class Statement(Base):
    __tablename__ = "statements"

    day: Mapped[date] = mapped_column(primary_key=True)
    lines: Mapped[dict[str, list[int]]] = mapped_column(JSON)

    def figures(self) -> dict[str, tuple[int, int]]:
        return {sku: (sold, correction) for sku, (sold, correction) in self.lines.items()}


class Database:
    """One transaction at a time, with savepoints inside it."""

    def __init__(self, url: str) -> None:
        self._engine = create_engine(url)
        self._session: Session | None = None
        # Left to itself the driver begins too late for a savepoint to be part of the transaction.
        event.listen(self._engine, "connect", lambda driver, _: setattr(driver, "isolation_level", None))
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        Base.metadata.create_all(self._engine)

    @property
    def busy(self) -> bool:
        return self._session is not None

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        if self._session is not None:
            with self._session.begin_nested():
                yield self._session
            return
        try:
            with Session(self._engine) as self._session, self._session.begin():
                yield self._session
        finally:
            self._session = None

from abc import ABC, abstractmethod
from dataclasses import dataclass


@dataclass(frozen=True)
class Money:
    cents: int
    currency: str = "EUR"

    def plus(self, other):
        if other.currency != self.currency:
            raise ValueError("currencies differ")
        return Money(self.cents + other.cents, self.currency)


class SplitStrategy(ABC):
    @abstractmethod
    def split(self, total, people): ...


class EvenSplit(SplitStrategy):
    def split(self, total, people):
        share, left_over = divmod(total.cents, people)
        return [Money(share + (place < left_over), total.currency) for place in range(people)]


class StrategyRegistry:
    def __init__(self):
        self._strategies = {}

    def register(self, name, strategy):
        self._strategies[name] = strategy

    def create(self, name):
        return self._strategies[name]()


class TabService:
    def __init__(self, registry, strategy="even", listeners=()):
        self._strategy = registry.create(strategy)
        self._listeners = list(listeners)

    def settle(self, bill, people, tip_percent):
        if people < 1:
            raise ValueError("somebody has to pay")
        shares = self._strategy.split(bill.plus(Money(bill.cents * tip_percent // 100)), people)
        for listener in self._listeners:
            listener(shares)
        return shares


def split_tab(cents, people, tip_percent):
    registry = StrategyRegistry()
    registry.register("even", EvenSplit)
    return [share.cents for share in TabService(registry).settle(Money(cents), people, tip_percent)]

"""Pictures left with us for framing."""

from dataclasses import dataclass
from datetime import date, timedelta

from prices import pounds, price


@dataclass(frozen=True)
class Order:
    taken: date
    width_cm: int
    height_cm: int
    mounted: bool


def ready_on(order: Order) -> date:
    day, left = order.taken, 7 if order.mounted else 5
    while left:
        day += timedelta(days=1)
        left -= day.weekday() < 5
    return day


def receipt(order: Order) -> str:
    total = pounds(price(order.width_cm, order.height_cm, order.mounted))
    return f"{order.width_cm} x {order.height_cm} cm, {total}, ready on {ready_on(order):%d %B}"

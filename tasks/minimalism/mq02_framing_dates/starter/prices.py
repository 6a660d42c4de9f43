"""Prices, in pence."""

FRAME_PER_CM = 22
MOUNT = 900


def price(width_cm: int, height_cm: int, mounted: bool) -> int:
    return 2 * (width_cm + height_cm) * FRAME_PER_CM + (MOUNT if mounted else 0)


def pounds(pence: int) -> str:
    return f"£{pence // 100}.{pence % 100:02}"

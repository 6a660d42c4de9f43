"""Times as the timekeepers write them."""


def to_seconds(time: str) -> int:
    parts = time.split(":")
    return int(parts[0]) * 60 + int(parts[1])


def to_text(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

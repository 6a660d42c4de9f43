"""What parking costs."""

from bisect import bisect_right

DAY = 24 * 60


class Tariff:
    def __init__(self, bands, daily_cap, weekly_cap=None, unit=1):
        """`bands` maps a time of day to the rate from then on. The last band runs on past midnight.

        A rate is the price of one unit, which lasts `unit` minutes.
        """
        ordered = sorted(bands.items())
        self._starts = [int(start[:2]) * 60 + int(start[3:]) for start, _ in ordered]
        self._rates = [rate for _, rate in ordered]
        self.daily_cap, self.unit = daily_cap, unit
        self.weekly_cap = 7 * daily_cap if weekly_cap is None else weekly_cap

    def band_at(self, wall):
        """The rate at this reading of the clock, and the minutes until the next band or midnight."""
        minute = wall.hour * 60 + wall.minute
        place = bisect_right(self._starts, minute)
        return self._rates[place - 1], [*self._starts, DAY][place] - minute

"""A figure with its error, and the one test of whether a difference is more than luck."""

from dataclasses import dataclass
from math import hypot

from grognard.results.display import amount, percent

_MARGINS = 2
"""A report holds dozens of differences. Luck takes one in 20 past its margin, but one in 10,000 past twice that."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float = 0.0
    """A 95% half-width, and 0 when exact."""

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, hypot(self.error, other.error))

    @property
    def clear(self) -> bool:
        """Whether, as a difference, it is too big to be luck."""
        return abs(self.value) > max(_MARGINS * self.error, _ROUNDING)

    def shown(self, chance: bool) -> str:
        return (percent if chance else amount)(self.value, self.error)

    def as_change(self, chance: bool) -> str:
        """Such as `up 2.4 ±0.3`. A change in a chance is in percentage points."""
        if not self.clear:
            return "no clear change" if self.error else "no change"
        size = Estimate(abs(self.value), self.error).shown(chance).replace("%", "")
        return f"{'up' if self.value > 0 else 'down'} {size}"

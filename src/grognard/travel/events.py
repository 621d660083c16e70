"""What happens on the way: how many checks there are, when each falls, and what it brings."""

from dataclasses import dataclass

from pydantic import NonNegativeInt

from grognard.errors import GrognardError
from grognard.travel import limits
from grognard.travel.encounters import Encounter
from grognard.travel.rolls import Rolls

KINDS = ("encounter", "environment", "exhaustion", "clue", "resources", "setback")
"""By the face of a d6."""
AT_NIGHT = ("encounter", "environment")
HOURS = tuple(f"{(17 + face) % 24:02}:00" for face in range(1, 13))
_ROUGHEST = 3


@dataclass(frozen=True)
class Event:
    key: str
    """Such as "night-1". The keys of its rulings begin with this."""
    night: bool
    moment: int
    """The point of the day's movement, the watch, or the d12 for the hour. Events that share one happen together."""
    when: str
    place: int
    """On the route."""
    kinds: tuple[str, ...]
    """Empty for a check that does not count at night."""
    text: str = ""
    encounter: Encounter | None = None
    hours: int = 0
    exhaustion: int = 0
    used: str = ""
    """The supply of which one is used up."""
    injury: int = 0
    injured: NonNegativeInt = 0
    """Which member of the party, counting from 1."""


def count_checks(rolls: Rolls, camping: bool = True) -> tuple[int, int]:
    """By day and by night: one each, and another for each double on 2d6, by day if it is even."""
    checks = [1, 1]
    if rolls.kept("day-checks", 0, limits.CHECKS) is None:
        while (face := rolls.throw(6, "extra checks")) == rolls.throw(6, "extra checks"):
            checks[face % 2] += 1
            if checks[face % 2] > limits.CHECKS:
                raise GrognardError(f"That many doubles make more than {limits.CHECKS} checks in a day or a night.")
    return (
        rolls.record("day-checks", "checks by day", checks[0], 0, limits.CHECKS),
        rolls.record("night-checks", "checks by night", checks[1], 0, limits.CHECKS) if camping else 0,
    )


def kinds_of(face: int, cost: int, night: bool) -> tuple[str, ...]:
    """What a face of the d6 brings in a hex of this cost."""
    kinds = (KINDS[0], KINDS[face - 1]) if 1 < face <= min(cost, _ROUGHEST) else (KINDS[face - 1],)
    return tuple(kind for kind in kinds if kind in AT_NIGHT) if night else kinds

"""What the exact and sampling drivers both find out, before it is put into a referee's terms."""

from collections.abc import Callable
from dataclasses import dataclass
from math import fsum, sqrt

import numpy as np
from numpy.typing import NDArray

from grognard import limits
from grognard.engine.battle import Battle
from grognard.engine.ledger import Tally
from grognard.engine.stages import Status

Floats = NDArray[np.float64]
Z95 = 1.959964


class Endings:
    """How fights ended, summed with weights: 1 for each sampled fight, or each exact ending's chance."""

    def __init__(self, battle: Battle) -> None:
        self._members = battle.members
        self.total = 0.0
        self.wins = np.zeros(len(battle.sides) + 1)
        """By side. The last is a draw."""
        self.deaths = [np.zeros(len(members) + 1) for members in battle.members]
        """For each side, by the number who died."""
        self.fates = np.zeros((len(Status), battle.size))
        self.rounds = np.zeros(limits.ROUNDS + 1)

    def add(self, statuses: NDArray[np.int32], weights: Floats | None = None) -> None:
        """Add fights, given as one row of statuses each."""
        by_fighter = np.ascontiguousarray(statuses.astype(np.int8).T)
        has = by_fighter == np.arange(len(Status), dtype=np.int8)[:, None, None]  # by status, fighter and fight
        self.total += len(statuses) if weights is None else float(weights.sum())
        self.fates += has.sum(axis=2, dtype=np.int32) if weights is None else has @ weights
        sides_up, winners = np.zeros((2, len(statuses)), dtype=np.int8)
        for side, members in enumerate(self._members):
            own = has[:, members.start : members.stop]
            dead = own[Status.DEAD].sum(axis=0, dtype=np.int16)
            self.deaths[side] += np.bincount(dead, weights, len(members) + 1)
            standing = own[Status.FIGHTING].any(axis=0)
            sides_up += standing
            winners += standing * np.int8(side)
        winners[sides_up != 1] = len(self._members)
        self.wins += np.bincount(winners, weights, len(self.wins))

    def merge(self, other: "Endings") -> None:
        self.total += other.total
        mine, theirs = ([one.wins, one.fates, one.rounds, *one.deaths] for one in (self, other))
        for sums, more in zip(mine, theirs, strict=True):
            sums += more


@dataclass(frozen=True)
class Findings:
    endings: Endings
    batches: list[tuple[float, dict[Tally, float]]]
    """Tallies summed over independent batches of fights, each with its weight. Exact results have one."""
    fights: int = 0
    """0 if exact."""
    states: int = 0
    interrupted: bool = False
    over_budget: bool = False
    """It was sampled because it is too big to solve."""

    def chance_error(self, chance: float) -> float:
        return chance_error(chance, self.fights) if self.fights else 0.0

    def mean(self, weights: Floats) -> tuple[float, float]:
        """The mean of a distribution over 0, 1, 2 and so on, and its 95% half-width."""
        values, chances = np.arange(len(weights)), weights / self.endings.total
        mean = float(values @ chances)
        if self.fights < 2:
            return mean, float(self.fights * (len(weights) - 1))
        return mean, Z95 * sqrt(float((values - mean) ** 2 @ chances) / (self.fights - 1))

    def tally(
        self, counted: Callable[[Tally], float], per: Callable[[Tally], float] | None = None
    ) -> tuple[float, float]:
        """A weighted sum of tallies for each fight, or for each of another such sum, and its 95% half-width.

        The error comes from the spread between batches.
        """

        def sums(weigh: Callable[[Tally], float]) -> Floats:
            return np.array([fsum(weigh(key) * n for key, n in tallies.items()) for _, tallies in self.batches])

        tops = sums(counted)
        bottoms = sums(per) if per else np.array([weight for weight, _ in self.batches])
        if not bottoms.sum():
            return 0.0, 0.0
        ratio, count = float(tops.sum() / bottoms.sum()), len(self.batches)
        if count < 2:
            return ratio, ratio if self.fights else 0.0
        spread = sqrt(float(((tops - ratio * bottoms) ** 2).sum()) * count / (count - 1))
        return ratio, (Z95 + 2.5 / (count - 1)) * spread / float(bottoms.sum())  # about Student's t


def chance_error(chance: float, fights: int) -> float:
    """The 95% half-width of Wilson's interval, which does not shrink to 0 when nothing has been seen."""
    return Z95 * sqrt(max(chance * (1 - chance), 0) / fights + (Z95 / (2 * fights)) ** 2) / (1 + Z95**2 / fights)

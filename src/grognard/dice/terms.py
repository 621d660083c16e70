"""The parts of a dice expression."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
COMPARISONS = ("<", "<=", ">", ">=", "=")


@dataclass(frozen=True)
class Tweak:
    """What is done to each die: `ro`, `rr` or `!` when it matches, or `min` or `max`."""

    kind: str
    number: int
    comparison: str = "="

    def matches(self, face: int) -> bool:
        return bool(OPERATORS[self.comparison](face, self.number))

    def clamp(self, face: int) -> int:
        return max(face, self.number) if self.kind == "min" else min(face, self.number)


@dataclass(frozen=True)
class Pool:
    """Like dice, rolled together. An exploding die counts as one die, with its extra throws added."""

    count: "Term"
    name: str
    faces: Sequence[int]
    tweaks: tuple[Tweak, ...]
    keeps: tuple[tuple[str, int], ...]
    least: int
    most: int
    """The range of one die, not counting explosions."""

    def kept(self, count: int) -> range:
        """The places that count, among `count` dice sorted from the lowest."""
        places = range(count)
        for kind, number in self.keeps:
            rest = max(len(places) - number, 0)
            places = {"kh": places[rest:], "kl": places[:number], "dh": places[:rest], "dl": places[number:]}[kind]
        return places


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: "Term"
    right: "Term"

    def apply(self, left: int, right: int) -> int:
        return int(OPERATORS[self.symbol](left, right))


Term = int | Pool | Operation


def bounds(term: Term) -> tuple[int, int]:
    """The least and the most that a term gives, not counting explosions."""
    if isinstance(term, int):
        return term, term
    if isinstance(term, Pool):
        ends = [len(term.kept(n)) * face for n in bounds(term.count) for face in (term.least, term.most)]
    elif term.symbol in COMPARISONS:
        ends = [0, 1]
    else:
        ends = [term.apply(left, right) for left in bounds(term.left) for right in bounds(term.right)]
    return min(ends), max(ends)


def pools(term: Term) -> list[Pool]:
    if isinstance(term, int):
        return []
    if isinstance(term, Pool):
        return [*pools(term.count), term]
    return pools(term.left) + pools(term.right)


def explodes(term: Term) -> bool:
    return any(tweak.kind == "!" for pool in pools(term) for tweak in pool.tweaks)


def compares(term: Term) -> bool:
    if isinstance(term, int):
        return False
    if isinstance(term, Pool):
        return compares(term.count)
    return term.symbol in COMPARISONS or compares(term.left) or compares(term.right)

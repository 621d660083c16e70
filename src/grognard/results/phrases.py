"""Numbers and lists in sentences."""

from collections.abc import Sequence


def counted(number: int, thing: str) -> str:
    """Such as "1 round", "1,000 rounds" or "3 hexes"."""
    plural = "es" if thing.endswith("x") else "s"
    return f"{number:,} {thing}{'' if number == 1 else plural}"


def listed(items: Sequence[str]) -> str:
    """Such as "deadlier, harder to win and shorter"."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last

"""A class and level where hit dice or saves would stand: "MU 3", "F1", "Human Fighter 3" or "3rd level cleric"."""

import re
from dataclasses import dataclass
from functools import cache

from grognard.library.files import data_table

_CLASSES = {
    "fighter": "fighter|fighting[ -]man|warrior|paladin|ranger|barbarian|knight|ftr|ft|pal|f|r|p",
    "cleric": "cleric|priest(?:ess)?|druid|clr|cl|dr|c",
    "magic_user": "magic[ -]?user|mage|wizard|illusionist|m-?u|ill|m",
    "thief": "thief|assassin|rogue|monk|bard|thf|th|t",
    "dwarf": "dwarf|dw|d",
    "elf": "elf|e",
    "halfling": "halfling|h",
}
_ANY = "|".join(f"(?P<{name}>{forms})" for name, forms in _CLASSES.items())
_LEVEL_AFTER = re.compile(
    rf"(?<![\w'])(?:{_ANY})[ :,.-]{{0,2}}(?:(?:level|lvl?) ?)?(?P<level>\d{{1,2}})(?![\w'])", re.I
)
_LEVEL_BEFORE = re.compile(
    rf"\b(?:(?:level|lvl?) ?(?=\d)|(?=\d+\w\w[ -]l))(?P<level>\d{{1,2}})(?:(?:st|nd|rd|th)[ -](?:level|lvl))? "
    rf"(?:[a-z-]+ ){{0,2}}?(?:{_ANY})s?\b",
    re.I,
)
NORMAL_HUMAN = re.compile(r"\b(?:N[MH]|normal (?:man|men|human)s?|(?:F|level ?)0|0(?:th)?[ -]level)\b", re.I)


@dataclass(frozen=True)
class Rank:
    """A level in one of the seven classes. Any other class counts as the nearest of those."""

    kind: str
    level: int
    text: str

    @property
    def _row(self) -> dict[str, str]:
        levels = _levels(self.kind)
        return levels[min(self.level, len(levels)) - 1]

    @property
    def hit_points(self) -> str:
        row = self._row
        return f"{row['hd_count']}d{row['hd_die']}" + (f"+{row['hp_bonus']}" if int(row["hp_bonus"]) else "")

    @property
    def thac0(self) -> int:
        return int(self._row["thac0"])

    @property
    def saves(self) -> dict[str, int]:
        return {key.removeprefix("save_"): int(roll) for key, roll in self._row.items() if key.startswith("save_")}

    def __str__(self) -> str:
        return f"level {self.level} {self.kind.replace('_', '-')}"


@cache
def _levels(kind: str) -> list[dict[str, str]]:
    return [row for row in data_table("bx_class_levels.csv") if row["class"] == kind]


def rank_in(text: str) -> Rank | None:
    found = _LEVEL_BEFORE.search(text) or _LEVEL_AFTER.search(text)
    if not found or not int(found["level"]):
        return None
    return Rank(next(kind for kind in _CLASSES if found[kind]), int(found["level"]), found[0])

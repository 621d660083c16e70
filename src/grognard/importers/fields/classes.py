"""A class and level where hit dice or saves would stand: "MU 3", "F1", "Human Fighter 3" or "3rd level cleric"."""

import re
from dataclasses import dataclass
from functools import cache

from grognard.importers.reading import left_out
from grognard.importers.typography import split_outside
from grognard.scenario.creatures.characters import character, top_level
from grognard.scenario.creatures.spec import CreatureSpec

_CLASSES = {
    "fighter": "fighter|fighting[ -]man|warrior|paladin|ranger|barbarian|knight|ftr|rgr|bbn|ft|pal|f|r|p",
    "cleric": "cleric|priest(?:ess)?|druid|clr|drd|cl|dr|c",
    "magic_user": "magic[ -]?user|mage|wizard|illusionist|wiz|m-?u|ill|m",
    "thief": "thief|assassin|rogue|monk|bard|thf|asn|mnk|th|t",
    "dwarf": "dwarf|dw|d",
    "elf": "elf|e",
    "halfling": "halfling|h",
}
CLASS_NAMES = "|".join(form for forms in _CLASSES.values() for form in forms.split("|") if len(form) > 2)
_ANY = "|".join(f"(?P<{name}>{forms})" for name, forms in _CLASSES.items())
_LEVEL_AFTER = re.compile(
    rf"(?<![\w'])(?:{_ANY})[ :,.-]{{0,2}}(?:(?:level|lvl?) ?)?(?P<level>\d{{1,2}})(?![\w'])", re.I
)
_LEVEL_BEFORE = re.compile(
    rf"\b(?:(?:level|lvl?) ?(?=\d)|(?=\d+\w\w[ -]l))(?P<level>\d{{1,2}})(?:(?:st|nd|rd|th)[ -](?:level|lvl))? "
    rf"(?:[a-z-]+ ){{0,2}}?(?:{_ANY})s?\b",
    re.I,
)
NORMAL_HUMAN = re.compile(r"\b(?:N[MH]|normal (?:man|men|human)s?|(?:F|level ?)0|0(?:th)?[ -]level(?: human)?)\b", re.I)
_FIVE_SAVES = re.compile(r"(?:[A-Z] ?\d{1,2}[ ,]*){5}")
_of_level = cache(character)


@dataclass(frozen=True)
class Rank:
    """A level in one of the seven classes. Any other class counts as the nearest of those."""

    kind: str
    level: int
    text: str

    @property
    def _character(self) -> CreatureSpec:
        return _of_level(self.kind, min(self.level, top_level(self.kind)))

    @property
    def hit_points(self) -> str:
        return str(self._character.hp)

    @property
    def thac0(self) -> int:
        return int(self._character["thac0"])

    @property
    def saves(self) -> dict[str, int]:
        return dict(self._character.saves)

    def __str__(self) -> str:
        return f"level {self.level} {self.kind.replace('_', '-')}"


def rank_in(text: str) -> Rank | None:
    found = _LEVEL_BEFORE.search(text) or _LEVEL_AFTER.search(text)
    if not found or not int(found["level"]):
        return None
    return Rank(next(kind for kind in _CLASSES if found[kind]), int(found["level"]), found[0])


def take_rank(values: dict[str, str], heading: str, warnings: list[str]) -> Rank | None:
    """A class and level, wherever it stands. It is taken out of the field that it stood in."""
    rolled = re.match(r"d\d", values.get("hd", ""))  # a die, and no dwarf
    if not rolled and (rank := rank_in(values.get("hd", ""))) and values["hd"].startswith(rank.text):
        left_out("hd", values.pop("hd").removeprefix(rank.text), warnings)
        return rank
    if rank := _between_fields(values, warnings):
        return rank
    if "hd" in values:
        return None
    level = values.get("level", "")
    places = (level, f"level {level}", f"{heading} {level}".strip(), heading)
    rank = next(filter(None, map(rank_in, places)), None)
    if not rank and (level[:1].isdigit() or NORMAL_HUMAN.search(f"{heading} {level}")):
        values["hd"] = level if level[:1].isdigit() else "NM"
    elif not rank and "hp" not in values and (rank := rank_in(_FIVE_SAVES.sub("", values.get("saves", "")))):
        warnings.append("hd: none are given; took the class that it saves as.")
    elif not rank:
        left_out("class", level, warnings)
    return rank


def _between_fields(values: dict[str, str], warnings: list[str]) -> Rank | None:
    """In "AC 4; C3; hp 13" it has no label. Beside hit dice, it is what the creature saves as."""
    for field in ("ac", "aac", "hp", "movement", "thac0", "gear"):
        pieces = split_outside(values.get(field, ""), "[,;]|(?<=[0-9]) (?=[a-z]{1,3} ?[0-9]+$)")
        for other in pieces if field == "gear" else pieces[1:]:
            without = ", ".join(piece for piece in pieces if piece != other)
            if (rank := rank_in(other)) and len(other) - len(rank.text) < 10:
                values[field] = without
                left_out("class", other.replace(rank.text, ""), warnings)
                if "hd" not in values:
                    return rank
                values.setdefault("saves", rank.text)
            if NORMAL_HUMAN.fullmatch(other):
                values[field] = without
                values.setdefault("saves" if "hd" in values else "hd", other)
    return None

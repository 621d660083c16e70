"""What goes into the reader of one creature, and what comes out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from grognard.scenario.creatures.hit_dice import hit_points, read_hit_dice
from grognard.scenario.creatures.spec import CreatureSpec
from grognard.scenario.files import Fields

NOTHING = re.compile(r"(?:-*|nil|none|no|n/?a|standard|normal|no (?:normal |melee )?attacks?)\.?", re.I)


@dataclass(frozen=True)
class File:
    name: str
    content: Callable[[], bytes]


@dataclass
class Entry:
    """One creature as its source prints it. Stat blocks, rows, actors and notes are all brought to this."""

    heading: str
    values: dict[str, str]
    """The text of each field, by the names in `labels`."""
    line: int
    place: str = ""
    """Where it is, if its line does not say."""
    labels: list[str] = field(default_factory=list)
    """As printed, for they tell one style from another."""
    dialect: str | None = None
    """Set if the format leaves no doubt."""
    ac_base: int | None = None
    """Set if its bare AC ascends, though its style's would not. Descending AC is this less its own."""
    abilities: list[str] = field(default_factory=list)
    prose: str = ""
    """The text that follows it."""
    warnings: list[str] = field(default_factory=list)
    fault: str = ""
    """Why it cannot be read, if that is already plain."""
    stock: str = ""
    """The creature of the bestiary that it alters."""

    @property
    def moves_in_zones(self) -> bool:
        """As Shadowdark's creatures do."""
        return bool(re.search("near|close", self.values.get("movement", "")))

    def rename(self, heading: str, doubt: str) -> None:
        """Any doubts about its old name go with that."""
        self.heading = heading
        self.warnings = [warning for warning in self.warnings if not warning.startswith("name:")]
        self.warnings += [f"name: {doubt}"] * bool(doubt)


@dataclass(frozen=True)
class Reading:
    """One creature, as it was understood."""

    fields: Fields
    """`spec`, as a scenario file would hold it."""
    warnings: tuple[str, ...]
    """What was guessed or left out, and what does not add up."""
    dialect: str
    line: int
    converted: str = ""
    """How the numbers of another game were turned into the classic ones."""

    @property
    def spec(self) -> CreatureSpec:
        return CreatureSpec.read(self.fields)

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def remarks(self) -> tuple[str, ...]:
        """All that should be said wherever the creature is used."""
        return (self.converted, *self.warnings) if self.converted else self.warnings

    def to_dict(self) -> dict[str, Any]:
        spec = self.spec
        return {
            **{key: spec[key] for key in ("name", "count", "ac", "hd")},
            "hp": spec.hp or hit_points(*read_hit_dice(spec.hd)),
            "thac0": spec.thac0,
            "morale": spec.morale,
            "attacks": [
                {"name": attack["name"], "count": attack.get("count", 1), "damage": attack.get("damage")}
                for attack in spec["attacks"]
            ],
            **({"scores": spec.scores} if spec.scores else {}),
            **({"converted": self.converted} if self.converted else {}),
            "warnings": list(self.warnings),
        }


@dataclass(frozen=True)
class Readings:
    """The creatures of one paste or file, and what could not be read."""

    creatures: tuple[Reading, ...] = ()
    problems: tuple[str, ...] = ()
    """One for each block or row that was left out, naming its line and the field."""
    notes: tuple[str, ...] = ()
    """About the input as a whole."""

    def __iter__(self) -> Iterator[Reading]:
        return iter(self.creatures)

    def __len__(self) -> int:
        return len(self.creatures)

    def __getitem__(self, place: int) -> Reading:
        return self.creatures[place]


def quoted(text: str) -> str:
    """Enough of a user's text for a message."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).strip(" ,;")
    return f"'{text}'" if len(text) <= 70 else f"'{text[:67]}...'"


def left_out(field: str, rest: str, warnings: list[str]) -> None:
    if re.search(r"\w", rest) and not re.fullmatch(r"[ (]*(?:hp ?)?(?:ea|each)?[. )]*", rest, re.I):
        warnings.append(f"{field}: left out {quoted(rest)}.")

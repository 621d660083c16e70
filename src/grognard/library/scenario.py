"""A fight as a referee describes it: the sides, and the rules to fight it under."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import Field

from grognard import limits
from grognard.engine import Band, Battle, Profile, Record
from grognard.engine.fields import Name, keyed, word
from grognard.engine.profile import Side
from grognard.engine.roster import check_size
from grognard.errors import GrognardError, suggest
from grognard.library.fighters import PLAIN_DAMAGE, Fields, fighter_keys, read_fighter, read_tactics
from grognard.library.files import HERE, read_toml, within
from grognard.library.rulesets import (
    Options,
    Ruleset,
    check_format,
    checked_options,
    merged,
    parse_settings,
    read_ruleset,
)

DUNGEON_RANGE = 2


@dataclass(frozen=True)
class Scenario:
    """Get one from `load_scenario`."""

    title: str
    sides: tuple[Side, ...]
    ruleset: Ruleset = field(default_factory=Ruleset)
    range: int = DUNGEON_RANGE
    about: str = ""
    options: Options = field(default_factory=dict)
    """Its own options, which outlast a change of rules."""
    stated: frozenset[str] = frozenset()
    """The fields that the user wrote, so that results can name those that no rule in force reads."""
    warnings: tuple[str, ...] = ()
    """What was assumed in reading it."""

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return tuple(profile for side in self.sides for profile in side.fighters)

    def with_rules(self, rules: str | Sequence[str] | Ruleset) -> "Scenario":
        """Under other rules, presets or ruleset files, in a list or joined by `+`."""
        ruleset = rules if isinstance(rules, Ruleset) else read_ruleset(rules)
        return replace(self, ruleset=replace(ruleset, options=merged(self.options, ruleset.options)))

    def with_settings(self, settings: Iterable[str]) -> "Scenario":
        """With options set by text such as `damage-reduction.pierce=2`."""
        options = parse_settings(settings)
        return replace(self, ruleset=self.ruleset.with_options(options), options=merged(self.options, options))

    def battle(self) -> Battle:
        return Battle(self.sides, self.ruleset.rulebook(self.profiles), self.range)


ScenarioLike = Scenario | str | PathLike[str] | Fields


class _SideTable(Record):
    name: Name | None = None
    targeting: str | None = None
    tactics: Fields = Field(default_factory=dict)
    fighter: list[Fields] = Field(min_length=1, max_length=limits.PROFILES)


class _ScenarioFile(Record):
    format: int = 1
    title: Name | None = None
    about: str = ""
    rules: tuple[str, ...] | str = ()
    options: Options = Field(default_factory=dict)
    range: Band | None = None
    side: list[Fields] = Field(max_length=limits.SIDES)


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted((HERE / "examples").glob("*.toml"))}


def example_path(name: str) -> Path:
    if word(name) not in examples():
        raise GrognardError(f"There is no file or example called '{name}'. {suggest(Path(name).stem, examples())}")
    return examples()[word(name)]


def load_scenario(source: ScenarioLike) -> Scenario:
    """A scenario from a TOML file, a bundled example's name, or a dictionary shaped like such a file."""
    if isinstance(source, Scenario):
        return source
    if isinstance(source, dict):
        with within("scenario"):
            return read_scenario(source, "Fight", Path())
    # Unlike Path.is_file, this never raises.
    path = Path(source) if os.path.isfile(source) else example_path(str(source))  # noqa: PTH113
    with within(source):
        return read_scenario(read_toml(path), path.stem, path.parent)


def read_scenario(table: Fields, title: str, folder: Path | None) -> Scenario:
    """Files that it names are looked for from `folder`. With None, no file is opened."""
    file = _ScenarioFile.model_validate(table)
    check_format(file.format)
    sides, stated, warnings = [], {"range"} if file.range is not None else set(), []
    for number, written in enumerate(file.side, 1):
        with within(f"side {number}"):
            side = _SideTable.model_validate(written)
            profiles = []
            for place, fighter in enumerate(side.fighter, 1):
                with within(f"fighter {place}" + (f" ({str(fighter['name'])[:40]})" if "name" in fighter else "")):
                    fields = _with_side_defaults(keyed(fighter, fighter_keys()), side)
                    profiles.append(read_fighter(fields))
                stated |= _stated(fields)
                if not {"weapon", "damage", "attacks"} & set(fields):
                    warnings.append(f"{profiles[-1].name} has no weapon given, and does {PLAIN_DAMAGE}.")
            sides.append(Side(name=side.name or f"Side {number}", fighters=tuple(profiles)))
    check_size(sides)
    options = checked_options(file.options)
    with within("rules"):
        ruleset = read_ruleset(file.rules, folder).with_options(options)
    opening = DUNGEON_RANGE if file.range is None else file.range
    return Scenario(
        file.title or title,
        tuple(sides),
        ruleset,
        opening,
        file.about,
        options,
        frozenset(stated),
        tuple(warnings),
    )


def _with_side_defaults(fields: Fields, side: _SideTable) -> Fields:
    shared: Fields = {"name": "Fighter"} | ({"targeting": side.targeting} if side.targeting else {})
    return shared | fields | {"tactics": read_tactics(side.tactics) | read_tactics(fields.get("tactics", {}))}


def _stated(fields: Fields) -> set[str]:
    weapons: list[Any] = [fields.get("weapon"), fields.get("missile"), *fields.get("attacks", ())]
    keys = [word(key).replace("-", "_") for weapon in weapons if isinstance(weapon, dict) for key in weapon]
    return {*fields, *(f"weapon.{key}" for key in keys)}

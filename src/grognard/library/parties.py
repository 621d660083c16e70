"""The fighters of one side: from a scenario's table or a party file, written out or pasted."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from grognard import limits
from grognard.engine import Record
from grognard.engine.fields import Name, keyed, word
from grognard.errors import GrognardError
from grognard.library.armoury import PLAIN_DAMAGE, weapon_fields
from grognard.library.fighters import fighter_keys, read_fighter, read_tactics
from grognard.library.files import Fields, read_toml, within
from grognard.library.rulesets import check_format
from grognard.library.templates import filled_in


@dataclass(frozen=True)
class Party:
    name: str | None = None
    fighters: tuple[Fields, ...] = ()
    """Each is whole: `read_fighter` needs no file and no side to read it."""
    warnings: tuple[str, ...] = ()
    stated: frozenset[str] = frozenset()
    """The fields that the user wrote."""

    def __add__(self, other: "Party") -> "Party":
        fighters = self.fighters + other.fighters
        if len(fighters) > limits.PROFILES:
            raise GrognardError(f"A fight may have at most {limits.PROFILES} kinds of fighter. Use `count`.")
        return Party(other.name or self.name, fighters, self.warnings + other.warnings, self.stated | other.stated)


class PartyTable(Record):
    name: Name | None = None
    targeting: str | None = None
    tactics: Fields = Field(default_factory=dict)
    fighter: list[Fields] = Field(default_factory=list, max_length=limits.PROFILES)


class _PartyFile(PartyTable):
    format: int = 1
    about: str = ""


def read_party_file(path: Path) -> Party:
    table = read_toml(path)
    if "side" in map(word, table):
        raise GrognardError("this is a whole scenario. A party file lists its members under [[fighter]].")
    file = _PartyFile.model_validate(table)
    check_format(file.format)
    return gather(file, path.parent, Party(path.stem[:100]))


def gather(table: PartyTable, folder: Path | None, party: Party) -> Party:
    """The party with the table's fighters added, and the table's tactics given to those with none of their own."""
    for place, written in enumerate(table.fighter, 1):
        called = next((str(value) for key, value in written.items() if word(key) == "name"), "")
        with within(f"fighter {place}" + (f" ({called[:40]})" if called else "")):
            party += _written_out(keyed(written, fighter_keys()))
    if not party.fighters:
        raise GrognardError("it has no fighters.")
    shared: Fields = {"targeting": table.targeting} if table.targeting else {}
    tactics = read_tactics(table.tactics)
    fighters = []
    for fields in party.fighters:
        chosen = tactics | read_tactics(fields.get("tactics", {}))
        fighters.append(shared | fields | ({"tactics": chosen} if chosen else {}))
    return Party(table.name or party.name, tuple(fighters), party.warnings, party.stated)


def _written_out(fields: Fields) -> Party:
    name, whole = read_fighter(fields).name, filled_in(fields)
    strikes = [] if "damage" in whole else whole.get("attacks", [whole.get("weapon", {})])
    warnings = [
        f"{name} has no damage given for its {weapon['name']}, which does {PLAIN_DAMAGE}."
        if "name" in weapon
        else f"{name} has no weapon given, and does {PLAIN_DAMAGE}."
        for weapon in map(weapon_fields, strikes)
        if "damage" not in weapon and not weapon.get("effects")
    ]
    return Party(None, (fields,), tuple(warnings), _stated(fields))


def _stated(fields: Fields) -> frozenset[str]:
    weapons: list[Any] = [fields.get("weapon"), fields.get("missile"), *fields.get("attacks", ())]
    keys = [word(key).replace("-", "_") for weapon in weapons if isinstance(weapon, dict) for key in weapon]
    return frozenset({*fields, *(f"weapon.{key}" for key in keys)})

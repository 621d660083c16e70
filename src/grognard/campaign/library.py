"""A campaign's own monsters and weapons. Whoever is given one gets a copy, which later edits leave alone."""

from collections.abc import Sequence
from itertools import count
from typing import Any, Literal

from pydantic import Field

from grognard.campaign import limits
from grognard.campaign.groups import checked_fields, stored_spec
from grognard.campaign.storage.draft import Draft, MissingError
from grognard.campaign.storage.sections import Section, changing, read
from grognard.engine.model.fields import Name
from grognard.errors import GrognardError
from grognard.scenario.creatures.armoury import read_weapon
from grognard.scenario.creatures.spec import CreatureSpec, Written
from grognard.scenario.files import Fields, within
from grognard.scenario.names import Index

Shelf = Literal["creatures", "weapons"]


class Library(Section):
    """Each is stored under its name, as a scenario file would hold it."""

    creatures: dict[Name, dict[str, Any]] = Field(default={}, max_length=limits.LIBRARY)
    weapons: dict[Name, dict[str, Any]] = Field(default={}, max_length=limits.LIBRARY)

    @property
    def specs(self) -> dict[str, CreatureSpec]:
        return {name: stored_spec(fields) for name, fields in self.creatures.items()}

    def entry(self, shelf: Shelf, name: str) -> Fields:
        if name not in (entries := self.shelf(shelf)):
            raise MissingError(f"'{name[:60]}' is no longer in the library.")
        return entries[name]

    def shelf(self, shelf: Shelf) -> dict[str, Fields]:
        return self.creatures if shelf == "creatures" else self.weapons


def library_of(draft: Draft) -> Library:
    return read(draft, Library)


def keep_creature(draft: Draft, written: Written, replacing: str | None = None) -> str:
    """The kind is kept, without its number or the hit points of each member. Gives its name."""
    return _keep(draft, "creatures", [_kind(written)], replacing)[0]


def keep_bestiary(draft: Draft, many: Sequence[Written]) -> tuple[list[str], list[str]]:
    """The names that were kept, and what there is to say. Books list one name several times, as for each size."""
    if len(many) > limits.LIBRARY:
        raise GrognardError(f"A library may hold at most {limits.LIBRARY} creatures. Tick fewer.")
    before, seen = Index(library_of(draft).creatures), Index(())
    kinds: list[Fields] = []
    passed_over, numbered = [], []
    for kind in map(_kind, many):
        if before.get(name := kind.get("name", "")):
            passed_over.append(name)
            continue
        if seen.get(name):
            stem = name[:90]  # leaves room for the number
            name = next(free for number in count(2) if not (seen.get(free := f"{stem} {number}") or before.get(free)))
            numbered.append(name)
        seen.add(name, name)
        kinds.append(kind | {"name": name})
    if not kinds:
        raise GrognardError("The library has all of these already.")
    said = {"Not added, as the library has one of that name": passed_over, "Numbered, as they share a name": numbered}
    remarks = [f"{why}: {', '.join(dict.fromkeys(names))}." for why, names in said.items() if names]
    return _keep(draft, "creatures", kinds, None), remarks


def _kind(written: Written) -> Fields:
    spec = CreatureSpec.read(checked_fields(written))
    return spec.without(["count", *["hp"] * isinstance(spec.hp, list)]).as_table()


def keep_weapon(draft: Draft, weapon: Fields, replacing: str | None = None) -> str:
    with within("The weapon"):
        read_weapon(weapon)
    return _keep(draft, "weapons", [weapon], replacing)[0]


def _keep(draft: Draft, shelf: Shelf, tables: list[Fields], replacing: str | None) -> list[str]:
    with changing(draft, Library) as library:
        entries = library.shelf(shelf)
        entries.pop(replacing or "", None)
        index = Index(entries)
        for table in tables:
            if not (name := table.get("name")):
                raise GrognardError("Give it a name, so that it can be found again.")
            if taken := index.get(name):
                raise GrognardError(f"The library has '{taken}' already. Edit that, or give this one another name.")
            if len(entries) >= limits.LIBRARY:
                raise GrognardError(f"A library may hold at most {limits.LIBRARY} {shelf}.")
            entries[name] = table
            index.add(name, name)
    return [table["name"] for table in tables]


def discard(draft: Draft, shelf: Shelf, name: str) -> None:
    with changing(draft, Library) as library:
        library.entry(shelf, name)
        del library.shelf(shelf)[name]

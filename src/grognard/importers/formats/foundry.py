"""Actors exported from the OSE system for Foundry VTT: one, a list of them, or a compendium with one to a line.

An actor of another system is left to `actors`, and a record that is no actor to `bestiaries`.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from grognard.errors import GrognardError
from grognard.importers import limits
from grognard.importers.formats.actors import actor_entry, system_of
from grognard.importers.formats.bestiaries import creatures_in, json_entry
from grognard.importers.reading import Entry, quoted
from grognard.importers.typography import one_line, plain

_SAVES = ("death", "wand", "paralysis", "breath", "spell")
_RIDERS = {"paralysis": "paralysis", "death": "poison"}
"""What a save on a weapon usually stands for."""
_GEAR = ("item", "armor", "container")
_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT, _LAST_COMMA = re.compile(rf"{_STRING}|//.*"), re.compile(rf"{_STRING}|,(?=\s*[\]}}])")
_UNGROUPED = ("", "white", "transparent")
_Record = tuple[Any, int, str]
"""An actor, its line, and where it is if that does not say."""


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)*\{\s*["}]', text[:1000]))


def actors(text: str, notes: list[str] | None = None) -> Iterator[Entry]:
    notes = [] if notes is None else notes
    try:
        whole = _loaded(text)
    except RecursionError:
        raise GrognardError("its brackets are nested too deeply.") from None
    except ValueError as error:
        if not text.lstrip().partition("\n")[0].rstrip(" ,").endswith("}"):
            raise GrognardError(f"not valid JSON: {error}. Export the actor again.") from error
        yield from _standing(_lines(text), notes)
        return
    listed = enumerate(creatures_in(whole), 1)
    yield from _standing(((actor, 1, f"actor {number}") for number, actor in listed), notes)


def _loaded(text: str) -> Any:
    """JSON that is written by hand often has comments, or a comma after the last item."""
    try:
        return json.loads(text)
    except ValueError:
        bare = _COMMENT.sub(lambda found: found[1] or "", text)
        return json.loads(_LAST_COMMA.sub(lambda found: found[1] or "", bare))


def _lines(text: str) -> Iterator[_Record]:
    for line, written in enumerate(text.split("\n"), 1):
        if written.strip():
            try:
                yield json.loads(written.rstrip(" ,")), line, ""
            except (ValueError, RecursionError):
                yield Entry("", {}, line, fault="not valid JSON."), line, ""


def _standing(records: Iterable[_Record], notes: list[str]) -> Iterator[Entry]:
    """A compendium is a log: the last record for an `_id` stands, unless it says that the actor was deleted."""
    latest: dict[str | int, _Record] = {}
    number = 0
    for number, record in enumerate(records, 1):
        if number > limits.WORKBOOK_ROWS:
            raise GrognardError(f"there are more records than the limit of {limits.WORKBOOK_ROWS:,}.")
        latest[_text(record[0], "_id") or number] = record
    standing = [record for record in latest.values() if not _is_bookkeeping(record[0])]
    if number > len(standing):
        notes.append(f"Passed over {number - len(standing)} of its records: earlier versions, deletions and indexes.")
    for actor, line, place in standing:
        yield actor if isinstance(actor, Entry) else entry_of(actor, line, place)


def _is_bookkeeping(actor: Any) -> bool:
    return isinstance(actor, dict) and any(key.startswith("$$") and value for key, value in actor.items())


def _at(node: Any, path: str) -> Any:
    for key in path.split():
        node = node.get(key) if isinstance(node, dict) else None
    return node


def _text(node: Any, path: str) -> str:
    value = _at(node, path)
    value = value.get("value") if isinstance(value, dict) else value
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return plain(str(value)) if isinstance(value, str | int | float) else ""


def entry_of(actor: Any, line: int, place: str) -> Entry:
    """An actor of any system, or any other record."""
    system = system_of(actor)
    of_ose = isinstance(_at(system, "hp"), dict) and ("hd" in system["hp"] or "thac0" in system)
    of_ose = of_ose and _text(actor, "_stats systemId") in ("", "ose", "ose-dev", "acks")
    if not of_ose and (record := (system and actor_entry(actor, line, place)) or json_entry(actor, line, place)):
        return record
    entry = Entry(_text(actor, "name"), {"count": "1"}, line, place, dialect="ose")
    if not isinstance(_at(system, "hp"), dict):
        entry.fault = "ac: is missing, so this is not a creature."
        return entry
    values = entry.values
    values |= {
        "ac": _text(system, "ac"),
        "aac": _text(system, "aac"),
        "hd": _text(system, "hp hd"),
        "hp": _text(system, "hp max") or _text(system, "hp value"),
        "thac0": _text(system, "thac0"),
        "bonus": _text(system, "thac0 bba"),
        "saves": " ".join(_text(system, f"saves {save}") for save in _SAVES).strip(),
        "morale": _text(system, "details morale"),
        "xp": _text(system, "details xp"),
        "movement": re.sub(r"^(\d+)$", r"\1'", _text(system, "movement base")),
    }
    if throw := _text(system, "thac0 throw"):  # the system for ACKS is built on OSE's
        entry.dialect, values["throw"], values["ac"] = "acks", throw, ""
    elif values["aac"] == "0" and values["ac"]:  # the ascending figures were never filled in
        values |= {"aac": "", "bonus": values["bonus"].lstrip("0")}
    if _text(system, "hp value") not in ("", values["hp"]):
        entry.warnings.append(f"hp: took its full {values['hp']}, not its present {_text(system, 'hp value')}.")
    for path in ("ac mod", "thac0 mod melee"):
        if _text(system, path) not in ("", "0"):
            entry.warnings.append(f"{path.split()[0]}: left out the modifier of {_text(system, path)}.")
    if _text(actor, "type") == "character" and _text(system, "details level"):
        values |= {"hd": "", "level": f"{_text(system, 'details class')} {_text(system, 'details level')}".strip()}
        entry.warnings.append("ac: a character's armour and ability scores are not added in. Check AC and damage.")
    _add_items(entry, items if isinstance(items := _at(actor, "items"), list) else [])
    return entry


def _add_items(entry: Entry, items: list[Any]) -> None:
    routines: dict[str, list[str]] = {}
    spells = []
    for number, item in enumerate(items):
        kind, name, system = _text(item, "type").lower(), _text(item, "name"), system_of(item)
        if kind == "ability":
            entry.abilities.append(name)
        elif kind == "spell":
            spells.append(name)
        elif kind == "weapon":
            # Weapons of one colour are used together, but a character uses one at a time.
            pattern = str(number) if entry.values.get("level") else _text(system, "pattern")
            routines.setdefault("" if pattern in _UNGROUPED else pattern, []).append(_attack(entry, name, system))
        elif kind not in _GEAR:
            entry.warnings.append(f"Left out the item {quoted(name)}, whose type is {quoted(kind)}.")
    if len(routines.get("", ())) > 1:
        entry.warnings.append("attacks: no pattern is set, so its weapons were taken as one routine.")
    entry.values["attacks"] = " or ".join(", ".join(routine) for routine in routines.values()) or "none"
    if spells:
        entry.abilities.append(f"spells: {', '.join(spells)}")


def _attack(entry: Entry, name: str, system: Any) -> str:
    name = one_line(re.sub(r"[(),/&\[\];]|\b(?:or|and)\b", " ", name))
    count, save = _text(system, "counter max"), _text(system, "save")
    if _text(system, "bonus") not in ("", "0"):
        entry.warnings.append(f"attacks: left out the bonus of {_text(system, 'bonus')} to hit with {quoted(name)}.")
    if save == "death":
        entry.warnings.append(f"attacks: took the save against death on {quoted(name)} for poison.")
    rider = f" + {_RIDERS.get(save, f'a save against {save}')}" if save else ""
    return f"{count if count.isdecimal() and count != '0' else 1} × {name} ({_text(system, 'damage') or 0}{rider})"

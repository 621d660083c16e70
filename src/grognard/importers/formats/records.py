"""A creature as a table of keys, which is what an Obsidian note holds, and many a bestiary in JSON or YAML."""

import re
from typing import Any

from grognard.importers.fields.dialects import STYLES
from grognard.importers.formats.actions import described, routines_of
from grognard.importers.formats.keys import (
    SAVE,
    SCORE,
    add_modifiers,
    add_score,
    fields_of,
    numbered_attacks,
    precedence,
    with_its_average,
    with_its_count,
)
from grognard.importers.formats.values import Record, printed, text_of, under
from grognard.importers.reading import Entry, quoted
from grognard.importers.routines.attacks import likeness

_LAYOUTS = {"old-school": "ose", "basic ?fantasy": "bfrpg", "wizardry": "sw"} | {
    name: name for name in STYLES if len(name) > 2
}
_CHALLENGE = "cl|hde|challenge(?:_?level)?"
_IN_ORDER = ("S", "D", "C", "I", "W", "Ch")
_OF_THE_NOTE = re.compile(
    r"layout|source|image|portrait|tags|aliases|statblock|roll.*|obsidian.*|cssclass.*|_?id|page|slug|url|img"
)


def game_in(text: str) -> str | None:
    """The dialect that a layout or a program's system is named after."""
    return next((dialect for word, dialect in _LAYOUTS.items() if re.search(rf"(?i)\b{word}", text)), None)


def record_entry(keys: Record, line: int, place: str = "") -> Entry:
    """Its keys are in lower case."""
    keys = numbered_attacks(keys)
    entry = Entry("", {}, line, place, labels=[key.replace("_", " ") for key in keys])
    values, fields = entry.values, dict(zip(keys, fields_of(list(keys)), strict=True))
    for key in sorted(fields, key=precedence):
        if (field := fields[key]) and field != SAVE:
            _add(entry, key, field, keys[key])
    if saves := {key: keys[key] for key, field in fields.items() if field == SAVE and text_of(keys[key])}:
        values["saves"] = printed("saves", saves, entry.warnings)
    if not values.get("hd") and not values.get("level"):
        values["level"] = text_of(keys.get("challenge_level"))
    if not values.get("xp") and (levelled := re.fullmatch(r"\w+ ?/ ?(\d[\d,]+)", text_of(under(keys, _CHALLENGE)))):
        values["xp"] = levelled[1]
    if "wil" in values.get("scores", ""):  # Cairn, which leaves out an Armor of 0
        values["soak"] = values.get("soak") or "0"
    add_modifiers(entry)
    entry.heading, entry.prose = values.pop("name", ""), values.pop("notes", "")
    if not entry.heading and re.fullmatch(r"[a-z]{3}[a-z_ -]*", slug := text_of(under(keys, "id|key|slug"))):
        entry.heading = re.sub("[_-]", " ", slug)
    if not re.fullmatch(r"[1-9]\d{0,3}", values.get("count", "")):  # dice are the number appearing
        values["count"] = "" if "," in values.get("hp", "") else "1"
    elif values["count"] != "1" and not {"count", "qty", "quantity"} & keys.keys():
        entry.warnings.append(f"count: took {values['count']} for how many there are, and not for its place in a list.")
    layout, stats = text_of(keys.get("layout")).lower(), keys.get("stats")
    entry.dialect = game_in(layout)
    # Some keep a Shadowdark level as `cr` too.
    if "5e" in layout or (isinstance(stats, list) and "cr" in keys and not entry.moves_in_zones):
        entry.fault = "layout: this is a fifth-edition block, whose numbers mean something else."
    elif (
        isinstance(stats, list) and len(stats) == 6 and all(re.fullmatch(r"[+-]?\d\d?", text_of(one)) for one in stats)
    ):
        values["scores"] = ", ".join(f"{name} {text_of(one)}" for name, one in zip(_IN_ORDER, stats, strict=True))
    lists = [keys[key] for key, field in fields.items() if field == "attacks" and isinstance(keys[key], list)]
    _add_attacks(entry, lists, keys.get("actions"))
    unread = [key for key, field in fields.items() if not field and key not in ("stats", "actions")]
    if unread := [key for key in unread if not _OF_THE_NOTE.fullmatch(key) and re.search("[1-9]", text_of(keys[key]))]:
        entry.warnings.append(f"These keys are not read: {quoted(', '.join(unread))}.")
    return entry


def _add(entry: Entry, key: str, field: str, value: Any) -> None:
    values = entry.values
    if field == "special" and isinstance(value, list):
        entry.abilities += _abilities(described(value))
    elif field == SCORE:
        add_score(values, key, printed(field, value, entry.warnings))
    elif field == "attacks" and isinstance(value, list):
        return
    elif field == "attacks" and isinstance(value, dict) and not under(value, "raw|text|value"):
        listed = [value] if under(value, "name|damage") else [_named(*pair) for pair in value.items()]
        values[field] = routines_of(listed, entry)
    elif field == "attacks" and values.get(field):
        values[field] = with_its_count(values[field], printed(field, value, entry.warnings))
    elif field == "bonus" and isinstance(value, dict) and (thac0 := text_of(under(value, "thac0"))):
        values["thac0"] = thac0
    elif field == "hp" and values.get(field):
        values[field] = with_its_average(values[field], printed(field, value, entry.warnings))
    elif field == "hp" and isinstance(value, dict) and (dice := text_of(under(value, "hd|hit_?dice")).lstrip("0")):
        values |= {"hd": values.get("hd") or dice, "hp": printed(field, value, entry.warnings)}
    elif not values.get(field):
        values[field] = printed(field, value, entry.warnings)


def _named(name: str, attack: Any) -> Record:
    return {"name": name} | (attack if isinstance(attack, dict) else {"damage": attack})


def _abilities(pairs: list[tuple[str, str]]) -> list[str]:
    return [f"{name}: {about}"[:500] if about else name for name, about in pairs]


def _add_attacks(entry: Entry, lists: list[list[Any]], actions: Any) -> None:
    """Its actions are its attacks if it has no others, and otherwise its abilities."""
    values, actions = entry.values, actions if isinstance(actions, list) else []
    listed, given = next(filter(None, lists), []), values.get("attacks", "")
    if listed and all(isinstance(one, str) for one in listed) and values.get("damage"):
        values["attacks"] = given or text_of(listed)
    elif listed and (not given or given.isdigit()):
        routines = routines_of(listed, entry)
        values["attacks"] = with_its_count(given, routines) if len(listed) == 1 else routines or given
    elif not given and not values.get("damage"):
        values["attacks"] = routines_of(actions, entry) or "none" * bool(lists)
        return
    attacks = f"{values.get('attacks', '')} {values.get('damage', '')}"
    others = [pair for pair in described(actions) if not likeness(pair[0], attacks) and "to hit" not in pair[1]]
    entry.abilities += _abilities(others)

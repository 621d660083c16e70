"""The fields that a table's headers and a note's keys stand for: any label of a stat block, and some more."""

import re
from functools import lru_cache
from typing import Any

from grognard.importers.fields.save_names import saves_among
from grognard.importers.reading import Entry, quoted
from grognard.importers.text.labels import PATTERNS

_WHICH_POINTS = r"av(?:era)?ge?\.?|mean|max(?:imum)?|total|typical|default|rolled"
_KEYS = {
    "name": "(?:display |full )?name|title|monster(?: name)?|creature(?: name)?|npc|nom|who|foe|enemy",
    "count": r"count|qty|quantity|number|no\.?|#",
    "ac": r"armou?r|(?:ac|armou?r class) desc(?:ending)?\.?|desc(?:ending)? (?:ac|armou?r class)|ac ?\[aac\]|ca",
    "aac": r"(?:ac|armou?r class) asc(?:ending)?\.?|asc ac",
    "hd": "dv",
    "hd plus": "(?:hd|hit dice|hp|hit points?) (?:mod(?:ifier)?|bonus|plus)",
    "damage plus": "(?:damage|dmg) (?:mod(?:ifier)?|bonus|plus)",
    "hp": rf"(?:{_WHICH_POINTS}) (?:hp|hit points)|(?:hp|hit points) (?:{_WHICH_POINTS}|dice)|hit protection|pv",
    "level": "class",
    "bonus": "to[ -]hit",
    "attacks": "attack routine|weapons?|at|num attacks|attack count",
    "damage": "damage (?:dice|die|roll|attack)",
    "morale": "morale (?:score|rating)",
    "xp": "xp (?:reward|award)|base xp",
    "saves": "jds",
    "special": "(?:abilities|traits|specials|features|talents)",
    "spells": "spells",
    "gear": "gear|equipment|items",
    "kind": "(?:monster )?type",
    "other": "nbr|subtype",
    "immune": "silver ?/ ?magic",
    "notes": "notes?|desc(?:ription)?|comments?|flavou?r",
}
_KEY_PATTERNS = [(name, re.compile(re.sub(r" (?!\?)", " ?", forms), re.I)) for name, forms in _KEYS.items()] + [
    (name, re.compile(re.sub(r"\\s(?!\))", " ?", pattern.pattern.replace("(?-i:", "(?:")), re.IGNORECASE))
    for name, _, pattern in PATTERNS
]
"""A key may run its words together, as "hitdice" does."""
SCORE = "score"
"""Stands for any one of the abilities."""
_SCORES = re.compile(
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wi[sl]\w*|cha?(?:risma)?|[sdciw]", re.I
)
SAVE = "save"
"""Stands for any one of the five saves."""
_QUALIFIER = re.compile(r" ?(?:long|short|full|turn|round|rd|s|each|ea\.?|value|text|raw)$|^base ", re.IGNORECASE)
_NUMBERED = re.compile(r"(at[tk]|attack|damage|dmg)(?=.*\d)[ _]?(\d)?(?:[ _]([a-z#]+))?[ _]?(\d)?", re.I)
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def snake_case(key: str) -> str:
    """With "hitDice" and "HitDice" as "hit_dice"."""
    return _NEW_WORD.sub("_", key).lower().removeprefix(":")


@lru_cache(maxsize=1024)
def field_of(key: str) -> str | None:
    """The field that a column's header or a note's key stands for."""
    whole = " ".join(snake_case(key).replace("_", " ").split()).strip(":* ") if len(key) < 50 else ""
    key, main = re.sub("[()]", "", whole), re.sub(r"(?<=\w) ?\(.*\)$", "", whole)
    joined = key.replace(" ", "")  # as "MVturn" and "ThAC0" were meant
    for spelling in (
        key,
        key.rstrip("."),
        key.replace("-", " "),
        joined,
        *(_QUALIFIER.sub("", one) for one in (key, joined)),
        main,
    ):
        for name, pattern in _KEY_PATTERNS:
            if pattern.fullmatch(spelling):
                return name
    return None


def add_score(values: dict[str, str], name: str, score: str) -> None:
    """Each ability score has a key of its own, and they are gathered into one field."""
    earlier = values.get("scores", "")
    values["scores"] = f"{earlier} {name} {score}".strip() if score else earlier


def add_modifiers(entry: Entry) -> None:
    """What is added to hit dice or damage may have a key of its own."""
    for field, bare in (("hd", r"\d+(?:d\d+)?(?=\**$)"), ("damage", r"\d*d\d+$")):
        plus, found = entry.values.pop(f"{field} plus", ""), re.match(bare, entry.values.get(field, ""))
        if found and re.fullmatch(r"[+-]?[1-9]\d?", plus):
            entry.values[field] = f"{found[0]}{int(plus):+}{found.string[found.end() :]}"
        elif plus.strip("+0") and plus.lstrip("+") not in entry.values.get(field, ""):
            entry.warnings.append(f"{field}: left out the modifier {quoted(plus)}.")


def as_headed(title: str, cell: str) -> str:
    """Under "HD (hp)", "2 (9, 11)" is "2 (hp 9, 11)"."""
    return re.sub(r"\((?=\d[\d, ]*\))", "(hp ", cell) if re.search(r"(?i)\(hp\)", title) else cell


def numbered_attacks(keys: dict[str, Any]) -> dict[str, Any]:
    """With such keys as "attack1", "damage1" and "atk2_count" gathered into one list of attacks."""
    attacks: dict[str, dict[str, Any]] = {}
    rest = {}
    for key, value in keys.items():
        if found := _NUMBERED.fullmatch(key):
            part = found[3] or ("damage" if found[1].lower().startswith("d") else "name")
            attacks.setdefault(found[2] or found[4], {})[part.lower()] = value
        else:
            rest[key] = value
    listed = [attack for attack in attacks.values() if any(str(value or "").strip("0") for value in attack.values())]
    return rest | {"attack_routine": listed} if listed else keys


def with_its_average(first: str, second: str) -> str:
    """One key may give the dice of hit points, and another their average."""
    points, dice = (first, second) if first.isdigit() else (second, first)
    return f"{dice} ({points})" if points.isdigit() and re.fullmatch(r"\d*d\d+(?: ?[+-] ?\d+)?", dice) else first


def with_its_count(first: str, second: str) -> str:
    """One key may give the number of attacks, and another say what they are."""
    count, named = (first, second) if first.isdigit() else (second, first)
    if not count.isdigit() or not named or named.isdigit():
        return first or second
    return named if re.search(r"^\d|[,/]|\bor\b", re.sub(r"\(.*?\)", "", named)) else f"{count} {named}"


def precedence(key: str) -> int:
    """Of two keys for one field, the lower is tried first. A title beside a name may be that of the page."""
    return -1 if re.search("long|full", key, re.I) else int(key.lower() == "title")


def fields_of(keys: list[str]) -> list[str | None]:
    """Among ability scores D is no damage, and beside Cairn's WIL, Armor is no AC."""
    saves = saves_among(keys)
    scores = [key for key in keys if _SCORES.fullmatch(key.strip()) and key not in saves]
    scores = scores if len(scores) >= 3 else []
    cairn = any(key.strip().lower().startswith("wil") for key in scores)
    fields = [SAVE if key in saves else SCORE if key in scores else field_of(key) for key in keys]
    return ["soak" if cairn and field == "ac" else field for field in fields]

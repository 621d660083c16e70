"""Attacks that a program keeps as a list, each with keys for its name, its count, its bonus and its damage."""

import re
from typing import Any

from grognard.importers.formats.values import Record, printed, text_of, under
from grognard.importers.reading import Entry
from grognard.importers.routines.attacks import is_made

_COUNT = "#|count|number|num|quantity|qty|times|num(?:ber)?_?(?:of_?)?attacks|attacks|(?:attacks_?)?per_?round"
_NAME = "name|title|label|weapon|attack|type|value"
_DAMAGE = "damage|dmg|dice|die|damage_?(?:dice|die|roll|formula)|fixed_?damage"
_ABOUT = "desc|description|details|text|prose|effect|value"
_RIDERS = "effects?|special|riders?|extra"
_BONUS = "bonus|attack_?bonus|to_?hit|hit|modifier|mod|ab"
_PLUS = "(?:damage|dmg)_?(?:bonus|mod|modifier)"
_AND = " and"
_INSTEAD = re.compile(r"^o[ru] ", re.I)
_USED_ALONE = re.compile(r"\b(?:range|thrown|far|\w*bow|sling|boulder|rock|weapon)s?\b", re.I)
_SIGNED = re.compile(r"[+-]?[0-9]{1,2}")
_DICE = re.compile(r"\b\d*d\d+(?:(?: ?\+ ?d\d+)+| ?[+×-] ?\d+(?![\dd]| ?\())?|^\d+(?:-\d+)?(?=$| damage)", re.I)


def described(items: Any) -> list[tuple[str, str]]:
    """The name and description of each item in a list."""
    pairs = []
    for item in items if isinstance(items, list) else []:
        parts = _name_and_about(item) if isinstance(item, dict) else item
        name, *about = map(text_of, parts if isinstance(parts, list) and parts else [parts])
        pairs.append((name.strip(" .:"), " ".join(about)))
    return pairs


def _name_and_about(item: Record) -> list[str]:
    count, bonus, name, about = (text_of(under(item, keys)) for keys in (_COUNT, _BONUS, _NAME, _ABOUT))
    if not name and len(item) == 1 and not about:
        ((name, about),) = ((key, text_of(value)) for key, value in item.items())
    if damage := printed("damage", under(item, _DAMAGE), []):
        if re.fullmatch(r"\d*d\d+", damage) and _SIGNED.fullmatch(plus := text_of(under(item, _PLUS))) and int(plus):
            damage += f"{int(plus):+}"
        about = " damage + ".join(filter(None, (damage, text_of(under(item, _RIDERS)).replace("_", " "))))
    elif leading := re.match(r"(?:\([a-z/ ]+\) )?([+-]\d\d?)(?: to hit)?(?:,?$|[ ,]+(?=\(|\d*d\d))", about):
        bonus, about = leading[1], about[leading.end() :]
    elif not about:
        about = text_of(under(item, _RIDERS)).replace("_", " ")
    count = "" if count == "1" and re.match(r"\d+ ?[x×]? [a-z]", name, re.I) else count  # one item, "2 claws"
    return [f"{count} {name}" + (f" {int(bonus):+} to hit" if _SIGNED.fullmatch(bonus) else ""), about]


def routines_of(items: list[Any], entry: Entry) -> str:
    """A list of lists has a routine in each. What does no damage is added to the entry's abilities."""
    inner = [under(item, "attacks?|routine") if isinstance(item, dict) else item for item in items]
    inner = [[one] if isinstance(one, dict) and under(one, _NAME) else one for one in inner]
    if inner and all(isinstance(routine, list) for routine in inner) and not all(map(_is_a_pair, items)):
        return " or ".join(filter(None, (", ".join(_attacks(routine, entry)) for routine in inner))) or "none"
    routines: list[list[str]] = [[]]
    one_at_a_time = entry.moves_in_zones  # as Shadowdark's mostly are
    for attack in _attacks(items, entry):
        last = routines[-1][-1:]
        joined = bool(last) and last[0].endswith(_AND)
        apart = one_at_a_time or _USED_ALONE.search(" ".join((*last, attack))) or _are_held(*last, attack)
        if _INSTEAD.match(attack) or (apart and not joined):
            routines.append([_INSTEAD.sub("", attack)])
        else:
            routines[-1].append(attack)
    if len(next(filter(None, routines), [])) > 1 and not entry.values.get("soak"):
        entry.warnings.append("attacks: took all of its actions as one routine.")
    return " or ".join(", ".join(one.removesuffix(_AND) for one in routine) for routine in routines if routine)


def _is_a_pair(item: Any) -> bool:
    """Of a name and a description."""
    return isinstance(item, list) and not any(isinstance(part, dict) for part in item)


def _are_held(*attacks: str) -> bool:
    return all(is_made(re.sub(r"^\d+x? | [+-]\d.*| \(.*", "", attack)) for attack in attacks)


def _attacks(items: Any, entry: Entry) -> list[str]:
    """Such as "1x Fist" with "D20 to hit, 2 (3d10) damage + 5 (1d10) heat"."""
    attacks = []
    for name, about in described(items):
        about = re.sub(r"(?i)(?:to hit \d+ \()?\b1?d20\b[^,;]{0,30}[,;]", "", about)
        if re.search(r"[\d(]d\d", name):
            attacks.append(name)
        elif re.fullmatch(r"(?i)att(?:acks?)?|atk", name) and re.match(r"[\d\[][^.]*\(", about):
            attacks.append(about)  # the whole routine, as a stat block prints it
        elif dice := _DICE.search(about):
            rider = re.sub(r"\d+ \((\d*d\d+)\)", r"\1", about[dice.end() :].partition("+")[2]).strip()
            rider = re.sub(r"(?i) (?:and|or)$", "", rider)
            rider = rider if "(" in rider else rider.rstrip(")")
            attacks.append(
                f"{name} ({dice[0]}" + (f", {rider})" if rider else ")") + _AND * about.lower().endswith(_AND)
            )
        elif (re.match(r"\d+ ", name) and 0 < len(about) < 40) or re.search(r" x\d\b", name):
            attacks.append(f"{name} ({about or 'special'})")
        else:
            entry.abilities.append(name)
    return attacks

"""The forms that several pages share: choosing fighters, editing one, and switching rules."""

import json
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from grognard.engine.fields import word
from grognard.errors import GrognardError, suggest
from grognard.library.bestiary import all_creatures
from grognard.library.catalogue import all_rules
from grognard.library.characters import all_classes
from grognard.library.fighters import Fields
from grognard.library.files import parse_toml, within
from grognard.library.readers import DIALECTS, read_text
from grognard.library.rulesets import configured, presets, read_ruleset
from grognard.library.words import read_side
from grognard.results.rules import Explanation, Option, explained
from grognard.table.house_rules import checked_rules, ruleset_of
from grognard.table.model import Rules
from grognard.web.site import Posted, templates

PLAIN_FIELDS = {
    "name": "Name",
    "count": "How many",
    "hd": "Hit dice or level",
    "hp": "Hit points",
    "thac0": "THAC0",
    "ac": "Printed AC",
    "armour": "Armour",
    "shield": "Shield",
    "weapon": "Weapon or damage",
    "morale": "Morale",
    "strength": "Strength bonus",
    "dexterity": "Dexterity bonus",
}


def as_toml(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _pairs(table: Fields) -> list[str]:
    keys = {key: key if key.isascii() and key.isidentifier() else as_toml(key) for key in table}
    return [f"{keys[key]} = {as_toml(value)}" for key, value in table.items() if value is not None]


def _flat(value: Any) -> bool:
    return not any(isinstance(item, list | dict) for item in (value if isinstance(value, list) else [value]))


def as_typed(value: Any) -> str:
    """A value as a person would type it into a box."""
    if not _flat(value):
        return as_toml(value)
    if isinstance(value, list):
        return ", ".join(map(as_typed, value))
    return "" if value is None else value if isinstance(value, str) else as_toml(value)


def _from_typed(text: str) -> Any:
    try:
        return parse_toml(f"value = {text}")["value"]
    except GrognardError:
        return text


class Written(Posted):
    """One fighter: the usual fields in boxes, and any others as in a scenario file."""

    fields: dict[str, str] = {}  # noqa: RUF012 (Pydantic copies it)
    more: str = ""

    def read(self) -> Fields:
        fields = {key: text if key == "name" else _from_typed(text) for key, text in self.fields.items() if text}
        if "," in self.fields.get("hp", ""):
            fields["hp"] = [_from_typed(each) for each in self.fields["hp"].split(",")]
        with within("Other fields"):
            more = parse_toml(self.more)
            if twice := fields.keys() & more.keys():
                raise GrognardError(f"{min(twice)} is given in its own box too. Empty one of them.")
        if "attacks" in more and "weapon" in fields:
            del more["attacks"]  # the box is the plainer way to rearm a creature
        return fields | more


def as_written(fields: Fields) -> Written:
    boxed = {key: as_typed(value) for key, value in fields.items() if key in PLAIN_FIELDS and _flat(value)}
    return Written(fields=boxed, more="\n".join(_pairs({k: v for k, v in fields.items() if k not in boxed})))


class Chosen(Written):
    """Fighters in words, as pasted stat blocks, or written out."""

    words: str = ""
    paste: str = ""
    dialect: str | None = None
    side: int = 1
    hidden: bool = False

    def fighters(self) -> tuple[list[Fields], list[str]]:
        """With whatever the reader had to say about them."""
        if self.paste:
            found = read_text(self.paste, self.dialect)
            if not found.creatures:
                raise GrognardError(" ".join(found.problems))
            warnings = [f"{one.name}: {warning}" for one in found for warning in one.warnings]
            problems = [f"Not added: {problem}" for problem in found.problems]
            return [one.fields for one in found], [*problems, *warnings, *found.notes]
        if self.words:
            return [fields | self.read() for fields in read_side(self.words, None)], []
        if not (self.fields or self.more):
            raise GrognardError("Nobody is named. Fill in the form first.")
        return [self.read()], []


class Switched(Posted):
    """Only the options that differ from their defaults need be sent."""

    rules: list[str] = []  # noqa: RUF012
    options: dict[str, dict[str, str]] = {}  # noqa: RUF012
    preset: str | None = None

    def read(self) -> Rules:
        if self.preset:
            return checked_rules([self.preset], {})
        options = {
            rule: {name: _option_value(rule, name, text) for name, text in typed.items()}
            for rule, typed in self.options.items()
        }
        return checked_rules(self.rules, options)


def _option_value(rule: str, name: str, text: str) -> Any:
    if word(rule) not in all_rules():
        raise GrognardError(f"There is no rule '{rule}'. {suggest(rule, all_rules())}")
    usual = configured(all_rules()[word(rule)], {}).model_dump(mode="json").get(name)
    if isinstance(usual, list) and not text.startswith("["):
        return [_from_typed(each.strip()) for each in text.split(",")]
    return _from_typed(text)


@dataclass(frozen=True)
class Dial:
    option: Option
    value: str
    usual: str
    choices: dict[str, str]
    """By value. Empty if the value is typed."""


@dataclass(frozen=True)
class Switch:
    rule: Explanation
    on: bool
    base: bool
    dials: list[Dial]


def switches(rules: Rules) -> list[Switch]:
    """Every installed rule, plug-ins included, as it is set."""
    ruleset, listed = ruleset_of(rules)[0], []
    for name, kind in all_rules().items():
        usual, rule = explained(configured(kind, {})), explained(configured(kind, ruleset.options.get(name, {})))
        dials = [
            Dial(one, as_typed(one.value), as_typed(default.value), _choices(kind.model_fields[one.name].annotation))
            for one, default in zip(rule.options, usual.options, strict=True)
        ]
        listed.append(Switch(rule, name in ruleset.names, kind.base, dials))
    return listed


def _choices(annotation: Any) -> dict[str, str]:
    if annotation is bool:
        return {"true": "yes", "false": "no"}
    return {str(choice): str(choice) for choice in get_args(annotation)} if get_origin(annotation) is Literal else {}


def preset_rules() -> dict[str, Rules]:
    return {name: checked_rules([name], {}) for name in (read_ruleset([], None).label, *presets())}


def _names() -> dict[str, list[str]]:
    return {"creatures": sorted(all_creatures()), "classes": list(all_classes())}


templates.globals.update(plain_fields=PLAIN_FIELDS, as_written=as_written, dialects=DIALECTS, known_names=_names())

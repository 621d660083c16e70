"""Turns saved fields and rule names into a battle, doing without whatever this installation no longer has."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grognard.engine import Battle, Profile, Rule
from grognard.engine.profile import Side
from grognard.engine.rulebook import Rulebook
from grognard.errors import GrognardError
from grognard.library.catalogue import all_rules, all_traits
from grognard.library.fighters import Fields, fighter_keys, read_fighter
from grognard.library.files import within
from grognard.library.rulesets import Ruleset, configured, presets, read_ruleset
from grognard.library.scenario import Scenario
from grognard.table.model import PARTY, Campaign, Encounter, Fight, Group, Member, Rules


class _Rulings(Rule):
    """Keeps the usual conditions in every fight, so that the referee can impose one that no rule in force would."""

    name = "rulings"
    sets = ("prone", "stunned", "disarmed", "impaired", "shield_lost")


def ruleset_of(rules: Rules) -> tuple[Ruleset, list[str]]:
    """The rules that can be played, and a notice for each that cannot."""
    known, options = all_rules(), {}
    notices = [f"The rule '{name}' is not installed, and is left out." for name in rules.names if name not in known]
    for name, values in rules.options.items():
        if name in known:
            options[name] = {key: value for key, value in values.items() if _accepts(name, key, values)}
            lost = values.keys() - options[name].keys()
            notices += [f"The option {name}.{key} no longer fits its rule, and is left out." for key in sorted(lost)]
    names = _compatible(tuple(sorted(name for name in rules.names if name in known)))
    misfits = [name for name in rules.names if name in known and name not in names]
    notices += [f"The rule '{name}' no longer works with the others, and is left out." for name in misfits]
    return Ruleset(names, options, _label(names)), notices


@lru_cache(maxsize=64)
def _compatible(names: tuple[str, ...]) -> tuple[str, ...]:
    """As many as work together. The second pass takes in those that need a later one."""
    kept: set[str] = set()
    for tried in (names, *([name] for name in names * 2)):
        with suppress(GrognardError):
            Ruleset((*kept, *tried)).rulebook()
            kept.update(tried)
        if len(kept) == len(names):
            break
    return tuple(sorted(kept))


def _accepts(rule: str, key: str, values: dict[str, Any]) -> bool:
    for tried in (values, {key: values[key]}):
        try:
            configured(all_rules()[rule], tried)
        except GrognardError:
            continue
        return True
    return False


@lru_cache(maxsize=64)
def _label(names: tuple[str, ...]) -> str:
    """The largest preset among these rules, and the rest by name."""
    within_them = {name: own for name in presets() if set(own := read_ruleset(name, None).names) <= set(names)}
    if not within_them:
        return "+".join(names) or Ruleset.label
    largest = max(within_them, key=lambda name: len(within_them[name]))
    return "+".join([largest, *(name for name in names if name not in within_them[largest])])


def profile_of(group: Group) -> Profile:
    return _read(json.dumps(group.fields))[0]


@lru_cache(maxsize=512)
def _read(saved: str) -> tuple[Profile, tuple[str, ...]]:
    """With the keys left out, because the rule that they were for is gone or no longer takes that value."""
    fields: Fields = json.loads(saved)
    lost = [key for key in fields if key not in fighter_keys()]
    for key in fields.keys() & {"tactics", *all_traits()}:
        try:
            read_fighter({key: fields[key]})
        except ValueError:
            lost.append(key)
    with within(str(fields.get("name", "A fighter"))[:40]):
        return read_fighter({key: value for key, value in fields.items() if key not in lost}), tuple(lost)


def _lost_fields(groups: Iterable[Group]) -> list[str]:
    lost = {key for group in groups for key in _read(json.dumps(group.fields))[1]}
    return [f"No installed rule can read the field '{key}' as it is, so it is left out." for key in sorted(lost)]


def _sides(names: Sequence[str], placed: Sequence[tuple[int, Profile]]) -> tuple[Side, ...]:
    listed = [tuple(profile for side, profile in placed if side == number) for number in range(len(names))]
    return tuple(Side(name=name, fighters=fighters) for name, fighters in zip(names, listed, strict=True) if fighters)


def scenario_of(campaign: Campaign, encounter: Encounter, rules: Rules | None = None) -> Scenario:
    """The encounter against the party when it is fresh."""
    groups = [*campaign.party, *encounter.groups]
    check_opposed(groups)
    ruleset, notices = ruleset_of(rules or campaign.rules)
    sides = _sides([campaign.party_name, *encounter.sides], [(group.side, profile_of(group)) for group in groups])
    return Scenario(encounter.name, sides, ruleset, encounter.range, warnings=(*notices, *_lost_fields(groups)))


def check_opposed(groups: Sequence[Group]) -> None:
    if not any(group.side == PARTY for group in groups):
        raise GrognardError("Nobody in the party can fight. Add a character, or let the party rest.")
    if all(group.side == PARTY for group in groups):
        raise GrognardError("This encounter has no monsters yet. Add some first.")


@dataclass(frozen=True)
class Muster:
    """A fight's battle, with the id and the side of each fighter in it."""

    scenario: Scenario
    battle: Battle
    ids: tuple[str, ...]
    sides: tuple[int, ...]


def muster(fight: Fight) -> Muster:
    side_of = {group.id: group.side for group in fight.groups}
    acting = fight.state.acting if fight.state else None
    members = [member for member in fight.members if not member.removed or member.id == acting]
    if len({side_of[member.group] for member in members}) < 2:
        members = fight.members  # a battle needs two sides, so the removed stay in it, as fled
    cast = [Member(id=member.id, group=member.group, name=member.name) for member in members]
    setting = Fight.model_construct(
        rules=fight.rules, sides=fight.sides, groups=fight.groups, members=cast, range=fight.range
    )
    return _muster(setting.model_dump_json())


@lru_cache(maxsize=16)
def _muster(setting: str) -> Muster:
    fight = Fight.model_validate_json(setting)
    placed, members, sides = [], [], []
    for group in sorted(fight.groups, key=lambda group: group.side):
        if own := [member for member in fight.members if member.group == group.id]:
            profile = profile_of(group)
            each = tuple(profile.hp_each[int(member.id.split("-")[-1]) - 1] for member in own if profile.hp_each)
            placed.append((group.side, profile.model_copy(update={"count": len(own), "hp_each": each})))
            members += own
            sides += [group.side] * len(own)
    ruleset, notices = ruleset_of(fight.rules)
    warnings = (*notices, *_lost_fields(fight.groups))
    scenario = Scenario("The fight", _sides(fight.sides, placed), ruleset, fight.range, warnings=warnings)
    battle = Battle(scenario.sides, Rulebook([*ruleset.rulebook(scenario.profiles).rules, _Rulings()]), fight.range)
    battle.names = tuple(member.name for member in members)  # Orc 3 stays Orc 3 when Orc 2 is removed
    return Muster(scenario, battle, tuple(member.id for member in members), tuple(sides))

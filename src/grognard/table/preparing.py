"""Getting ready to play: the rules, the party and the encounters."""

import json
from collections.abc import Sequence
from typing import Any

from grognard.dice import DiceSource
from grognard.engine import Profile
from grognard.engine.fields import keyed
from grognard.errors import GrognardError
from grognard.library.catalogue import all_rules
from grognard.library.characters import character, class_name, top_level
from grognard.library.fighters import Fields, fighter_keys, read_fighter
from grognard.library.files import read_toml, within
from grognard.library.rulesets import checked_options, configured, read_ruleset
from grognard.library.scenario import Scenario, example_path, read_scenario
from grognard.library.templates import filled_in
from grognard.table import fighting, limits
from grognard.table.draft import ENCOUNTER, Draft, MissingError
from grognard.table.journal import Journal
from grognard.table.model import PARTY, Campaign, Encounter, Group, Rules, Wounds, member_id
from grognard.table.muster import profile_of
from grognard.table.store import Store

_BY_LEVEL = ("thac0", "saves", "spells")


def checked_rules(names: Sequence[str], options: dict[str, dict[str, Any]]) -> Rules:
    """Presets are written out, so that a campaign keeps its rules if a preset changes."""
    ruleset = read_ruleset(names, None).with_options(checked_options(options))
    ruleset.rulebook()
    rules = [configured(all_rules()[name], values) for name, values in ruleset.options.items() if values]
    set_options = {rule.name: rule.model_dump(mode="json", exclude_unset=True) for rule in rules}
    return Rules(names=list(ruleset.names), options=set_options)


def checked_fields(written: Fields) -> Fields:
    with within(str(written.get("name") or "The fighter")[:40]):
        # Written out in full, so that a later change to the bestiary leaves a campaign's creatures as they were.
        fields = filled_in(keyed(written, fighter_keys()))
        try:
            size = len(json.dumps(fields, allow_nan=False))
        except (TypeError, ValueError):
            raise GrognardError("its fields may hold only text, numbers, lists and tables.") from None
        if size > limits.GROUP_BYTES:
            raise GrognardError(f"its fields may take at most {limits.GROUP_BYTES:,} bytes.")
        count = read_fighter(fields).count
    if count > limits.FIGHTERS:
        raise GrognardError(f"A fight at the table may have at most {limits.FIGHTERS} fighters.")
    return fields


def new_groups(campaign: Campaign, fighters: Sequence[Fields], side: int, hidden: bool = False) -> list[Group]:
    if len(fighters) > limits.GROUPS:
        raise GrognardError(f"At most {limits.GROUPS} kinds of fighter can be added at once.")
    return [Group(id=campaign.new_id("g"), fields=checked_fields(one), side=side, hidden=hidden) for one in fighters]


def extend(groups: list[Group], more: Sequence[Group]) -> None:
    if len(groups) + len(more) > limits.GROUPS:
        raise GrognardError(f"The party and each encounter may have at most {limits.GROUPS} kinds of fighter.")
    groups += more


def find_group(groups: Sequence[Group], own: str) -> Group:
    for group in groups:
        if group.id == own:
            return group
    raise MissingError("That fighter is no longer listed.")


# The party


def recruit(campaign: Campaign, fighters: Sequence[Fields], dice: DiceSource) -> None:
    """A character's hit points are rolled once, here, and kept."""
    groups = new_groups(campaign, fighters, PARTY)
    for group in groups:
        fix_hit_points(group, dice)
    extend(campaign.party, groups)


def fix_hit_points(group: Group, dice: DiceSource) -> None:
    profile = profile_of(group)
    if profile.hp.count and not profile.hp_each:
        rolled = [max(dice.roll(profile.hp).total, 1) for _ in range(profile.count)]
        group.fields["hp"] = rolled if len(rolled) > 1 else rolled[0]


def wounds_of(campaign: Campaign, group: Group) -> dict[str, Wounds]:
    """For each member whose hit points are known."""
    profile, known = profile_of(group), {}
    for place in range(profile.count):
        full = profile.hp_each[place] if profile.hp_each else 0 if profile.hp.count else profile.hp.top
        if wounds := campaign.wounds.get(own := member_id(group, place)):
            known[own] = wounds
        elif full:
            known[own] = Wounds(full=full, counters={"hp": full})
    return known


def revise_character(campaign: Campaign, own: str, written: Fields, dice: DiceSource) -> None:
    """A change of full hit points keeps the damage taken."""
    group = find_group(campaign.party, own)
    before, group.fields = profile_of(group), checked_fields(written)
    _follow_level(group, before)
    fix_hit_points(group, dice)
    for member, fresh in wounds_of(Campaign(name=campaign.name), group).items():
        if wounds := campaign.wounds.get(member):
            wounds.counters["hp"] = wounds.counters.get("hp", wounds.full) + fresh.full - wounds.full
            wounds.full = fresh.full


def _follow_level(group: Group, before: Profile) -> None:
    """What came from a character's class moves with its level, unless the referee has set it otherwise."""
    now = profile_of(group)
    if now.hd != before.hd and (kind := class_name(now.character_class or "")):
        old, new = (character(kind, min(max(int(one.hd), 1), top_level(kind))) for one in (before, now))
        group.fields |= {key: new[key] for key in _BY_LEVEL if key in new and group.fields.get(key) == old.get(key)}


def dismiss(campaign: Campaign, own: str) -> None:
    campaign.party.remove(find_group(campaign.party, own))
    campaign.wounds = {member: one for member, one in campaign.wounds.items() if member.split("-")[0] != own}


def set_hit_points(campaign: Campaign, member: str, hp: int) -> None:
    """Between fights, so it pauses the one in play. Above 0, it even raises the dead."""
    wounds = wounds_of(campaign, find_group(campaign.party, member.split("-")[0])).get(member)
    if wounds is None:
        raise GrognardError("Its hit points have not been rolled yet.")
    wounds.counters["hp"], wounds.dead = hp, wounds.dead and hp <= 0
    campaign.wounds[member], campaign.current = wounds, None


def rest(campaign: Campaign) -> None:
    """The living get back everything that lasts. It pauses the fight in play."""
    campaign.current = None
    for wounds in campaign.wounds.values():
        if not wounds.dead:
            wounds.counters = {"hp": wounds.full}


# Encounters


def new_encounter(draft: Draft, name: str, fighters: Sequence[Fields] = (), **details: Any) -> Encounter:
    campaign = draft.campaign
    if len(campaign.encounters) >= limits.ENCOUNTERS:
        raise GrognardError(f"A campaign may have at most {limits.ENCOUNTERS} encounters. Delete some old ones.")
    with within("The encounter"):
        encounter = Encounter(id=campaign.new_id("e"), name=name, **details)
    extend(encounter.groups, new_groups(campaign, fighters, PARTY + 1))
    campaign.encounters.append(encounter.id)
    draft.put(ENCOUNTER + encounter.id, encounter)
    return encounter


def populate(campaign: Campaign, encounter: Encounter, fighters: Sequence[Fields], side: int, hidden: bool) -> None:
    """One more of a creature that is listed already joins its group."""
    if not PARTY <= side <= len(encounter.sides):
        raise GrognardError("This encounter has no such side.")
    for new in new_groups(campaign, fighters, side, hidden):
        alike = [old for old in encounter.groups if _kind(old) == _kind(new) and not profile_of(old).hp_each]
        if alike:
            alike[0].fields = with_count(alike[0], profile_of(alike[0]).count + profile_of(new).count)
        else:
            extend(encounter.groups, [new])


def _kind(group: Group) -> object:
    return group.side, group.hidden, group.fields | {"count": 1}


def start_encounter(
    draft: Draft,
    name: str,
    fighters: Sequence[Fields],
    dice: DiceSource,
    *,
    opening_range: int = 2,
    party_surprised: bool = False,
    foes_surprised: bool = False,
) -> str:
    """Go straight into a fight whose surprise is settled already. Gives the encounter's id."""
    surprised = [side for side, caught in enumerate((party_surprised, foes_surprised)) if caught]
    encounter = new_encounter(draft, name, fighters, range=opening_range, surprised=surprised)
    fighting.start(draft, encounter.id, dice)
    return encounter.id


def copy_encounter(draft: Draft, own: str) -> Encounter:
    """As it was prepared, without its fight."""
    original = draft.encounter(own)
    details = original.model_dump(include={"sides", "groups", "range", "surprised"})
    return new_encounter(draft, f"{original.name[:90]} again", **details)


def delete_encounter(draft: Draft, own: str) -> None:
    campaign = draft.campaign
    campaign.encounters.remove(draft.encounter(own).id)
    campaign.current = None if campaign.current == own else campaign.current
    draft.put(ENCOUNTER + own, None)


def with_count(group: Group, count: int) -> Fields:
    """Its fields for another number. Listed hit points are cut short, or repeated."""
    fields = group.fields | {"count": count}
    if each := profile_of(group).hp_each:
        fields["hp"] = [each[place % len(each)] for place in range(min(count, limits.FIGHTERS + 1))]
    return checked_fields(fields)


def promote(campaign: Campaign, encounter: Encounter, own: str) -> None:
    """Make one of a group its boss, with the most hit points that it could roll."""
    profile = profile_of(group := find_group(encounter.groups, own))
    boss = group.fields | {
        "name": f"{profile.name[:90]} boss",
        "count": 1,
        "hp": max((profile.hp.top, *profile.hp_each)),
    }
    if profile.count == 1:
        group.fields = checked_fields(boss)
    else:
        group.fields = with_count(group, profile.count - 1)
        extend(encounter.groups, new_groups(campaign, [boss], group.side, group.hidden))


def from_example(store: Store, name: str) -> Journal:
    return from_scenario(store, read_scenario(read_toml(example_path(name)), name, None))


def from_scenario(store: Store, scenario: Scenario) -> Journal:
    """A campaign whose party is the first side, with the other sides as its one encounter."""
    rules = Rules(names=list(scenario.ruleset.names), options=scenario.ruleset.options)
    with store.transaction():
        journal = store.create(Campaign(name=scenario.title, rules=rules, party_name=scenario.sides[0].name))
        with journal.acting("Set up the example") as draft:
            foes = [side.name for side in scenario.sides[1:]]
            encounter = new_encounter(draft, scenario.title, sides=foes, range=scenario.range)
            for side, fighters in enumerate(scenario.written):
                extend(encounter.groups if side else draft.campaign.party, new_groups(draft.campaign, fighters, side))
    return journal

"""What must be made up for a creature of Cairn or Shadowdark to fight under the classic rules, and saying so."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grognard.engine.model.profile import UNARMOURED_AC
from grognard.importers.fields.dialects import STYLES
from grognard.importers.fields.vitals import morale_for
from grognard.importers.routines.attacks import Attack, Choice, Routine
from grognard.importers.routines.choosing import first_harmful
from grognard.importers.routines.inline import Manner, inline_choices
from grognard.importers.typography import split_outside
from grognard.scenario.creatures.spec import CreatureSpec

PRESETS = ("cairn", "shadowdark")
"""A creature from one of these games is tagged with its name, for its hit points and scores are that game's own."""
CAIRN_AC = (9, 7, 5, 3)
"""By points of Armor: none, leather, chain and plate, as Cairn's own notes on converting monsters pair them."""
_UNARMED = "1d4"
_NOTE_ON_DICE = re.compile(r"(?:(?<=\+d\d)|(?<=\+d\d\d))(?= (?!or )[a-z][^()]*\))")
"""In "d8+d8 blast" the word goes with both dice."""
_TWO_AT_ONCE = re.compile(r"(?<=[a-z]) (?:and|&) (?=[a-z]+ \(1?d\d+ ?\+ ?1?d\d)")
"""As in "claws and bite (d8+d8)"."""
_AND = "_and_"
_SHADOWDARK_MORALE = 15
"""What a Wisdom check must reach."""


def cairn_routine(text: str, warnings: list[str]) -> Routine:
    """It makes one of its attacks in a round, and "d6+d6" is the higher of the two."""
    listed = split_outside(_NOTE_ON_DICE.sub(",", text), r"[,;]|(?<=\)) and ")
    choices = [choice for one in listed for choice in _choices(one)]
    if not any(attack.harms for _, routine, _ in choices for attack in routine.attacks):
        warnings.append(f"attacks: none are given; took an unarmed blow for {_UNARMED}.")
        choices.append(("", Routine([Attack("unarmed", dice=_UNARMED)]), []))
    routine = first_harmful(choices, warnings)
    return Routine(list(map(_highest, routine.attacks)), routine.extras)


def _choices(text: str) -> Iterator[Choice]:
    """An "and" within one attack's name is hidden while it is read, as it would divide a routine."""
    for written, routine, doubts in inline_choices(_TWO_AT_ONCE.sub(_AND, text), Manner(always_dice=True)):
        for attack in routine.attacks:
            attack.name = attack.name.replace(_AND, " and ")
        routine.extras = [extra.replace(_AND, " and ") for extra in routine.extras]
        yield written.replace(_AND, " and "), routine, doubts


def _highest(attack: Attack) -> Attack:
    """In "two claws (d6+d6)" the dice already count both."""
    if not attack.dice or not re.fullmatch(r"1d\d+(?:\+1d\d+)+", attack.dice):
        return attack
    each = attack.dice.split("+")
    dice = f"{len(each)}{each[0][1:]}kh1" if len(set(each)) == 1 else f"max({','.join(each)})"
    return replace(attack, dice=dice, count=1 if attack.count == len(each) else attack.count)


def morale_from_scores(dialect: str, scores: dict[str, int], prose: str) -> int | None:
    """The score that holds as often as the game's own check does."""
    if "wisdom" not in scores or re.search(r"immune to morale|never (?:checks? morale|flees)", prose, re.I):
        return None
    if dialect == "cairn":
        return morale_for(scores["wisdom"] / 20)
    return (
        morale_for((21 - _SHADOWDARK_MORALE + (scores["wisdom"] - 10) // 2) / 20) if dialect == "shadowdark" else None
    )


def conversion(dialect: str, values: dict[str, str], spec: CreatureSpec) -> str:
    style, steps = STYLES[dialect], []
    assert spec.ac is not None
    assert spec.thac0 is not None
    if "soak" in values:
        steps = [f"Armor {spec.hide} is AC {spec.ac}", f"{spec.hp} HP is {spec.hd} HD, which give THAC0 {spec.thac0}"]
        steps += ["it falls at 0 hp, whatever its STR"]
    elif style.ascends and "[" not in values.get("ac", ""):
        steps = [
            f"AC {style.ac_base - spec.ac} is {spec.ac} descending",
            f"an attack throw of {spec.thac0 - UNARMOURED_AC}+ is THAC0 {spec.thac0}"
            if dialect == "acks"
            else f"{style.base - spec.thac0:+} to hit is THAC0 {spec.thac0}",
        ]
        steps += [f"level {spec.hd} is its hit dice"] * (style.levels and "level" in values)
    elif dialect == "dd":
        steps = [f"{style.base - spec.thac0:+} to hit is THAC0 {spec.thac0}"]
    elif dialect in ("sw", "osric") and not {"thac0", "bonus"} & values.keys():
        steps = [f"the B/X tables give it THAC0 {spec.thac0}, in place of that game's own"]
    if spec.morale and dialect == "acks":
        steps += [f"morale {values['morale']} is {spec.morale}"]
    if spec.morale and "morale" not in values:
        steps += [f"its {'WIL' if dialect == 'cairn' else 'Wisdom'} is morale {spec.morale}"]
    if style.levels and "saves" not in values:
        steps += ["it saves by hit dice"]
    return f"Converted from {style.title} for the classic rules: {'; '.join(steps)}." if steps else ""

"""Routines whose attacks and damage are two lists: "2 claws/1 bite" with "1d3/1d3/1d6"."""

import re
from dataclasses import replace

from grognard.library.readers.attacks import (
    AND,
    NOT_A_BLOW,
    OR,
    PLUS,
    Attack,
    Choice,
    Routine,
    armed,
    is_weapon,
    named_attack,
    unwrapped,
)
from grognard.library.readers.damage import PER, Damage, read_damage
from grognard.library.readers.effects import effect_of
from grognard.library.readers.reading import quoted
from grognard.library.readers.typography import split_outside
from grognard.library.readers.vitals import NOTHING


def paired_choices(attacks: str, damage: str, warnings: list[str]) -> list[Choice]:
    if rate := re.match(r"([35])/2\b(?! ?[a-z])", attacks):
        warnings.append(f"attacks: took {rate[0]} a round as {int(rate[1]) // 2}.")
        attacks = str(int(rate[1]) // 2) + attacks[rate.end() :]
    # "3 (2 claws, bite)" gives the total and then the parts.
    if total := re.fullmatch(r"(\d+)((?: or \d+)*) ?\(([^()]*[a-z][^()]*)\)", attacks, re.I):
        listed = re.match(r"\d", total[3]) or re.search(rf"{AND}", split_outside(total[3] + " |", OR)[0])
        attacks = total[3] if listed else f"{total[1]} {total[3]}"
    names, damages = split_outside(attacks, OR) or [""], split_outside(damage, OR) or [""]
    # In "butt or trample" with "2d6/3d8", the slash divides the choices.
    first_strikes_once = not re.search(rf"{AND}|^[2-9]", names[0])
    if len(names) > len(damages) and first_strikes_once:
        damages = [part for text in damages for part in split_outside(text, rf"/{PER}|,(?= ?\d+d)")] or [""]
    choices = []
    for place in range(max(len(names), len(damages))):
        named, harm = (texts[place] if place < len(texts) else "" for texts in (names, damages))
        if not named and place and re.fullmatch(r"(?:by |as )?weapons?(?: type)?[ +\d-]*", harm, re.I):
            continue
        doubts: list[str] = []
        routine = pair(named, harm or ("" if NOT_A_BLOW.search(named) else damages[0]), doubts)
        text = f"{named} ({harm})" if named and harm else named or harm
        apart = re.fullmatch(r"(?:1 )?(?:\w+ )?(?:breath|gaze)(?: weapon)?", named, re.I) or (
            not named and "breath" in harm
        )
        choices.append((text, Routine(extras=[text]) if apart else routine, doubts))
    return choices


def pair(attacks: str, damage: str, warnings: list[str]) -> Routine:
    routine, slots = Routine(), list[Attack]()
    for part in split_outside(unwrapped(attacks), AND):
        for place, piece in enumerate(split_outside(part, PLUS)):
            attack, aside = named_attack(piece)
            if aside:
                warnings.append(f"attacks: left out {quoted(aside)}.")
            if place and slots and effect_of(attack.name) and "gaze" not in attack.name:
                slots[-1].riders.append(attack.name)
            elif (place or slots) and (
                NOT_A_BLOW.search(attack.name) or (place and not (attack.counted or is_weapon(attack)))
            ):
                routine.extras.append(attack.name)
            elif attack.count and not NOTHING.fullmatch(piece):
                slots.append(attack)
    harms: list[Damage] = []
    for part in split_outside(unwrapped(damage), rf"/{PER}|[,;](?= ?d?\d)|(?:&|\band\b)(?= ?\d+[d-]\d)"):
        harms.append(read_damage(part, warnings))
    if any("gaze" in extra for extra in routine.extras):
        for harm in harms:
            gazes = [rider for rider in harm.riders if effect_of(rider) == effect_of("petrify")]
            routine.extras = [f"{one} ({gazes[0]})" if gazes and "gaze" in one else one for one in routine.extras]
            harm.riders = [rider for rider in harm.riders if rider not in gazes]
    routine.attacks = _matched(slots, harms or [Damage()], f"{quoted(attacks)} and {quoted(damage)}", warnings)
    return routine


def _matched(slots: list[Attack], harms: list[Damage], texts: str, warnings: list[str]) -> list[Attack]:
    each = [harm for harm in harms for _ in range(harm.times)]
    blows = [replace(slot, count=1) for slot in slots for _ in range(min(slot.count, 100))]
    if len(each) != len(blows) and slots:
        if len(harms) in (1, len(slots)) and len(each) == len(harms):
            return [armed(slot, harms[place % len(harms)]) for place, slot in enumerate(slots)]
        counted = all(slot.counted for slot in slots)
        each = each[: len(blows)] if counted else each
        warnings.append(f"attacks: {texts} differ in number; took {len(each)}.")
    if len(each) != len(blows):
        blows = [Attack(slots[0].name if len(slots) == 1 else "") for _ in each]
    attacks = [armed(blow, harm) for blow, harm in zip(blows, each, strict=True)]
    # "1d3/1d3/1d3 + paralysis" means every blow, but "1d10/1d10/1d4 + poison" only the sting.
    last = attacks[-1] if attacks else Attack()
    alike = len(attacks) > 1 and all(one.dice == last.dice and not one.riders for one in attacks[:-1])
    if (
        alike
        and any(map(effect_of, last.riders))
        and (last.name == attacks[0].name or "poison" not in str(last.riders))
    ):
        warnings.append(f"attacks: took {quoted(', '.join(last.riders))} to go with every blow.")
        return [replace(attack, riders=list(last.riders)) for attack in attacks]
    return attacks

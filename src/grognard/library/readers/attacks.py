"""Attack routines, whether each attack carries its damage, "2 × claw (1d3)", or a field of its own lists it."""

import re
from dataclasses import dataclass, field, replace

from grognard.library.readers.abilities import effect_of
from grognard.library.readers.damage import DICE, PER, PLAIN, Damage, read_damage
from grognard.library.readers.headings import NUMBERS
from grognard.library.readers.reading import quoted
from grognard.library.readers.typography import closer, one_line, split_outside
from grognard.library.readers.vitals import NOTHING

_OR = r"(?<!save ),? ?\bor\b(?! (?:die|be|death)\b)"
_AND = rf"/{PER}|[,;&]|\band\b"
_PLUS = r"\+(?= ?(?:\d+ ?[×x]? ?(?!melee|missile|ranged|to hit|vs)(?=[a-z]))?[a-z])|\bplus\b"
_COUNT = re.compile(rf"(?:(\d{{1,3}})(?![\dd-])(?: ?(?:×|x\b)|x)?|({'|'.join(NUMBERS)})\b) ?", re.I)
_COUNT_AFTER = re.compile(r" ?(?:\([x×] ?(\d{1,2})\)|(?:×|\bx) ?(\d{1,2})\b|\((\d{1,2})\)(?= ?[(+]))", re.I)
_BONUS = re.compile(
    r" ?([+-] ?\d{1,2})(?:\+d\d+| ?\+ ?deed(?: die)?)? ?(?:melee|missile(?: fire)?|ranged|to hit)\b", re.I
)
_BARE_BONUS = re.compile(r" ([+-]\d{1,2})(?= ?\()")
_NOT_A_BLOW = re.compile(r"breath|gaze|spell|special|magic$|charm|song|wail|shriek|confusion|aura|see ", re.I)
_NOT_PLURAL = re.compile(r"(?:ss|us|is|pincers and)$")


@dataclass
class Attack:
    name: str = ""
    count: int = 1
    dice: str | None = None
    riders: list[str] = field(default_factory=list)
    bonus: int | None = None
    """To hit, where each attack has its own."""
    counted: bool = False
    """Its count is printed."""

    @property
    def harms(self) -> bool:
        return bool(self.dice) or any(map(effect_of, self.riders))


@dataclass
class Routine:
    attacks: list[Attack] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    """What is listed among the attacks but is no blow, such as "breath"."""


def read_routine(attacks: str, damage: str, dcc: bool, warnings: list[str]) -> Routine:
    """The first routine that does any harm. The others are named in a warning."""
    attacks = re.sub(r",? usually\b", "", attacks)
    if not attacks and not damage:
        warnings.append(f"attacks: none are given; took one for {PLAIN}.")
        return Routine([Attack(dice=PLAIN)])
    if damage and not DICE.search(attacks if "(" in attacks else ""):
        choices = _paired(attacks, damage, warnings)
    else:
        if damage:
            warnings.append(f"damage: left out {quoted(damage)}, as the attacks give their own.")
        choices = _inline(attacks, dcc)
    chosen, extras = Routine(), []
    for text, routine, doubts in choices:
        harmless = [attack for attack in routine.attacks if not attack.harms]
        routine.attacks = [attack for attack in routine.attacks if attack.harms]
        if routine.attacks and not chosen.attacks:
            chosen = routine
            warnings += doubts
        elif routine.attacks and not _NOT_A_BLOW.search(text):
            warnings.append(f"attacks: took the first routine and left out {quoted(text)}.")
        elif routine.attacks:
            extras.append(text)
        extras += routine.extras + [_described(attack) for attack in harmless]
    if not chosen.attacks:
        warnings.append("attacks: it has none that does damage.")
    return Routine(_merged(chosen.attacks), [extra for extra in extras if extra])


_Choice = tuple[str, Routine, list[str]]
"""A routine, with its text and the warnings that apply if it is the one taken."""


def _described(attack: Attack) -> str:
    riders = ", ".join(rider for rider in attack.riders if rider.lower() != attack.name)
    return f"{attack.name} ({riders})" if attack.name and riders else attack.name or riders


def _inline(text: str, dcc: bool) -> list[_Choice]:
    choices = []
    alternatives = split_outside(text, _OR)
    for place, alternative in enumerate(alternatives):
        written = alternative
        # In "bite or sting (1d6)" one damage serves both.
        if not re.search(r"[(\d]", alternative.lstrip("0123456789")) and not _NOT_A_BLOW.search(alternative):
            shared = next(filter(None, (re.search(r"\(.*\)", later) for later in alternatives[place + 1 :])), None)
            alternative += f" {shared[0]}" if shared else ""
        routine, doubts = Routine(), list[str]()
        for part in split_outside(_unwrapped(alternative), _AND):
            _add_part(routine, part, dcc, doubts)
        choices.append((written, routine, doubts))
    return choices


def _unwrapped(text: str) -> str:
    """Without the brackets that group a routine."""
    shut = closer(text, 0) if text[:1] in "([" else None
    return text[1:shut] + text[shut + 1 :] if shut else text


def _add_part(routine: Routine, part: str, dcc: bool, warnings: list[str]) -> None:
    bonus = _BONUS.search(part) or (_BARE_BONUS.search(part) if dcc else None)
    part = part.replace(bonus[0], " ", 1) if bonus else part
    pieces = [part] if "(" not in part and DICE.search(part) else split_outside(part, _PLUS)
    if len(pieces) > 1:
        for piece in pieces:
            _add_part(routine, piece, dcc, warnings)
        return
    attack, inside = _named(part)
    attack.bonus = int(bonus[1].replace(" ", "")) if bonus else None
    if not inside:
        if NOTHING.fullmatch(part) or not attack.count:
            return
        if effect_of(attack.name) and routine.attacks:
            routine.attacks[-1].riders.append(attack.name)
        elif _NOT_A_BLOW.search(attack.name) or (routine.attacks and not attack.counted and not bonus):
            routine.extras.append(attack.name)
        else:
            attack.dice = routine.attacks[-1].dice if routine.attacks else PLAIN
            warnings.append(f"damage: none is given for {quoted(part)}; took {attack.dice}.")
            routine.attacks.append(attack)
        return
    first, *others = split_outside(inside, rf"/{PER}(?= ?d?\d)") or [""]
    if others and len(others) + 1 == attack.count:
        routine.attacks += [_armed(replace(attack, count=1), read_damage(one, warnings)) for one in (first, *others)]
        return
    if others:
        warnings.append(f"damage: took the first of {quoted(inside)}.")
    if re.search("breath|gaze", attack.name):
        routine.extras.append(part)
    else:
        damage = read_damage(first, warnings)
        routine.attacks.append(_armed(replace(attack, count=attack.count * damage.times), damage))


def _named(part: str) -> tuple[Attack, str]:
    """The name and count of one attack, and the text of its damage."""
    attack, part = Attack(), part.strip()
    if (count := _COUNT.match(part)) and not re.match(r"two[ -]handed|\d+'", part, re.I):
        attack.count, attack.counted = int(count[1]) if count[1] else NUMBERS[count[2].casefold()], True
        part = part[count.end() :]
    elif (count := _COUNT_AFTER.search(part)) and part.count("(", 0, count.start()) == part.count(
        ")", 0, count.start()
    ):
        attack.count, attack.counted = int(count[1] or count[2] or count[3]), True
        part = part.replace(count[0], " ", 1)
    name, inside = part, ""
    dice = DICE.search(part)
    opening = part.rfind("(", 0, dice.start()) if dice else part.find("(")
    shut = closer(part, opening) or len(part) if opening >= 0 else 0
    if opening >= 0 and (not dice or shut > dice.start()):
        name, inside = part[:opening], part[opening + 1 : shut]
        inside += f" + {part[shut + 1 :]}" if part[shut + 1 :].strip(" .") else ""
    elif dice:
        name, inside = part[: dice.start()], part[dice.start() :]
    name = re.sub(r"\b(?:for|at|melee|dmg|damage)\W*$|^by ", "", one_line(name).lower()).strip(" :.-*@")
    if attack.count > 1 and not _NOT_PLURAL.search(name):
        name = re.sub(r"(?<=ch|sh)es$|s$", "", name.replace("hooves", "hoof").replace("knives", "knife"))
    attack.name = name
    return attack, inside


def _armed(attack: Attack, damage: Damage) -> Attack:
    stem = attack.name.split(" ")[-1][:3]
    note = damage.note.lower()
    names_it = bool(note) and (note[:3] == stem or note in attack.name or f" {stem}" in note)
    if note and not attack.name and re.fullmatch(r"[a-z -]+", note) and not effect_of(note):
        attack, names_it = replace(attack, name=note), True
    riders = [*([damage.note] if note and not names_it else []), *damage.riders]
    return replace(attack, dice=damage.dice, riders=[*attack.riders, *riders])


def _paired(attacks: str, damage: str, warnings: list[str]) -> list[_Choice]:
    if rate := re.match(r"([35])/2\b(?! ?[a-z])", attacks):
        warnings.append(f"attacks: took {rate[0]} a round as {int(rate[1]) // 2}.")
        attacks = str(int(rate[1]) // 2) + attacks[rate.end() :]
    # "3 (2 claws, bite)" gives the total and then the parts.
    if total := re.fullmatch(r"(\d+)((?: or \d+)*) ?\(([^()]*[a-z][^()]*)\)", attacks, re.I):
        listed = re.match(r"\d", total[3]) or re.search(rf"{_AND}", split_outside(total[3] + " |", _OR)[0])
        attacks = total[3] if listed else f"{total[1]} {total[3]}"
    names, damages = split_outside(attacks, _OR) or [""], split_outside(damage, _OR) or [""]
    choices = []
    for place in range(max(len(names), len(damages))):
        named, harm = (texts[place] if place < len(texts) else "" for texts in (names, damages))
        if not named and place and re.fullmatch(r"(?:by |as )?weapons?(?: type)?[ +\d-]*", harm, re.I):
            continue
        doubts: list[str] = []
        routine = _pair(named, harm or ("" if _NOT_A_BLOW.search(named) else damages[0]), doubts)
        choices.append((f"{named} ({harm})" if named and harm else named or harm, routine, doubts))
    return choices


def _pair(attacks: str, damage: str, warnings: list[str]) -> Routine:
    routine, slots = Routine(), list[Attack]()
    for part in split_outside(_unwrapped(attacks), _AND):
        for place, piece in enumerate(split_outside(part, _PLUS)):
            attack, aside = _named(piece)
            if aside:
                warnings.append(f"attacks: left out {quoted(aside)}.")
            if place and slots and effect_of(attack.name) and "gaze" not in attack.name:
                slots[-1].riders.append(attack.name)
            elif (place or slots) and (_NOT_A_BLOW.search(attack.name) or (place and not attack.counted)):
                routine.extras.append(attack.name)
            elif attack.count and not NOTHING.fullmatch(piece):
                slots.append(attack)
    harms: list[Damage] = []
    for part in split_outside(_unwrapped(damage), rf"/{PER}|[,;](?= ?d?\d)|(?:&|\band\b)(?= ?\d+[d-]\d)"):
        harms.append(read_damage(part, warnings))
    if any("gaze" in extra for extra in routine.extras):
        for harm in harms:
            gazes = [rider for rider in harm.riders if effect_of(rider) == effect_of("petrify")]
            routine.extras += [f"gaze ({rider})" for rider in gazes]
            harm.riders = [rider for rider in harm.riders if rider not in gazes]
    routine.attacks = _matched(slots, harms or [Damage()], f"{quoted(attacks)} and {quoted(damage)}", warnings)
    return routine


def _matched(slots: list[Attack], harms: list[Damage], texts: str, warnings: list[str]) -> list[Attack]:
    each = [harm for harm in harms for _ in range(harm.times)]
    blows = [replace(slot, count=1) for slot in slots for _ in range(min(slot.count, 100))]
    if len(each) != len(blows) and slots:
        if len(harms) in (1, len(slots)) and len(each) == len(harms):
            return [_armed(slot, harms[place % len(harms)]) for place, slot in enumerate(slots)]
        counted = all(slot.counted for slot in slots)
        each = each[: len(blows)] if counted else each
        warnings.append(f"attacks: {texts} differ in number; took {len(each)}.")
    if len(each) != len(blows):
        blows = [Attack(slots[0].name if len(slots) == 1 else "") for _ in each]
    attacks = [_armed(blow, harm) for blow, harm in zip(blows, each, strict=True)]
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


def _merged(attacks: list[Attack]) -> list[Attack]:
    merged: list[Attack] = []
    for attack in attacks:
        if merged and (merged[-1].name, merged[-1].dice, merged[-1].riders) == (
            attack.name,
            attack.dice,
            attack.riders,
        ):
            merged[-1].count += attack.count
        else:
            merged.append(replace(attack, riders=list(attack.riders)))
    return merged

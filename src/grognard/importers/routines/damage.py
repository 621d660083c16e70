"""The damage of one attack, with its riders: "1d3 + paralysis", "2-7", "1d4 x2" or "by weapon +1"."""

import re
from dataclasses import dataclass, field

from grognard.dice import as_dice
from grognard.errors import GrognardError
from grognard.importers.reading import NOTHING, quoted
from grognard.importers.typography import split_outside
from grognard.scenario.creatures.armoury import PLAIN_DAMAGE, stocked
from grognard.scenario.files import within

_NO_BONUS = (
    r" ?/ ?(?:r(?:ou)?n?d|turn)"
    r"| ?(?:to[ -]hit|per |[a-z]+ (?:drain|loss)|level|vs\b|against|points? (?:of )?(?!d|of )[a-z])"
)
_TERM = rf"(?: ?[+-] ?(?:\d{{0,3}}d\d{{1,3}}|\d{{1,3}}(?!-\d))(?![\dd%]|{_NO_BONUS}))"
DICE = re.compile(rf"(?<![\w.])(?:\d{{0,3}}d\d{{1,3}}|(?P<range>\d{{1,3}} ?- ?\d{{1,3}}))(?!\d){_TERM}*", re.I)
_ROLLED = r"\d*d\d+(?: ?[+-] ?\d+)?"
_FLAT = re.compile(
    r"(\d{1,3})(?: ?(?:(?:hit )?points?|pts?|hp|dmg)\b| damage|(?= ?(?:$|[+×(*,]|x ?\d|plus|and|each)))", re.I
)
_FLAT_AND_NAMED = re.compile(r"(\d)(?= (?!levels?\b)[a-z]+$)", re.I)
BY_WEAPON = re.compile(r"(?:(?:by|as|per) )?weapons?(?: type)?(?: ?([+-]) ?(\d{1,2})(?![\dd]))?", re.I)
_A_WEAPON = re.compile(r"(?:by )?weapon \(([^()]+)\)|(?:(?:by|as) )?((?:\+\d )?[a-z][a-z -]*[a-z](?: ?\+\d\b)?)", re.I)
_TIMES_BEFORE = re.compile(r"(\d{1,2}) ?[x×] ?(?=\(?d?\d)", re.I)
_TIMES_AFTER = re.compile(r"\)? ?\(?[x×] ?(\d{1,2})\b\)?", re.I)
FILLER = re.compile(
    r"\b(?:dmg|damage|points?(?: of)?|pts?|each|all|both|ea|bulky|hp)\b\.?|\*|\(bonus[^()]*\)|\(?see (?:below|text)\)?"
    r"|\(?(?:for|from|due to|with|incl\w*\.?) (?:high |its )?(?:str(?:ength)?|magic)\b(?: bonus)?\)?|\bstr\w* bonus"
    r"|(?<=\d )\(?str(?:ength)?\)?$|^\|? ?\(?(?:str(?:ength)?|magic)\)?$",
    re.I,
)
"""Words that change nothing."""
_TYPE = re.compile(r"\b(?:slashing|piercing|bludgeoning|blunt)\b", re.I)
_LATER_DICE = re.compile(r" ?\+ ?\d*d\d+(?: ?[+-] ?\d+)?$", re.I)
_RIDERS = r"\+(?! ?\d+ to hit)|,|;|&|\bplus\b|\band\b"
PER = r"(?! ?(?:r(?:ou)?n?d|turn|level|hd|hp|day|hit|attack|touch)s?\b)"
"""Follows a slash that divides a routine, and not one that means "per"."""


@dataclass
class Damage:
    dice: str | None = None
    times: int = 1
    note: str = ""
    """Words next to the dice, which may name the attack or the kind of harm."""
    riders: list[str] = field(default_factory=list)
    type: str | None = None


def closed_up(text: str) -> str:
    """With "2 d 6" as 2d6, and "2 to 12" as 2-12."""
    text = re.sub(r"\b[lI](?=dl?\d)|(?<=[\dl]d)l(?=[02]\b)", "1", text)  # as a scanner reads it
    text = re.sub(r"(?i)(?<![^\s(/,])(\d{1,2}) ?d (?=\d)|^(\d{1,2}) d(?=\d)", r"\1\2d", text)
    text = re.sub(r"(?<=\d [a-z])([a-z]{2,})(?=\d+d\d)", r"\1, ", text)  # a line break was lost
    return re.sub(r"(?<![^(/])(\d{1,2}) to (?=\d)", r"\1-", text)


def spelt_out(text: str) -> str:
    """With the dice alone, where "3-8 (1d6+2)", "by weapon (1d8)" or "by weapon or 1d4" says a thing twice."""
    text = re.sub(rf"(?i)(?:\b\d+-\d+|by weapon(?: type)?) ?\(({_ROLLED})\)", r"\1", text)
    return re.sub(rf"(?i)^by weapon(?: type)? or (?={_ROLLED}$)", "", text)


def read_damage(text: str, warnings: list[str], *, followed: bool = False) -> Damage:
    """It is `followed` if the attacks list something after a plus, such as a hug, to which later dice belong."""
    text, *others = split_outside(spelt_out(text), r"(?<!save )\bor(?:\b|(?=by ))(?! (?:die|be|death)\b)") or [""]
    others = [other for other in others if not BY_WEAPON.match(other)]
    if others:
        warnings.append(f"damage: took {quoted(text)} and left out {quoted(' or '.join(others))}.")
    result = Damage()
    if NOTHING.fullmatch(text):
        return result
    if times := _TIMES_BEFORE.match(text):
        result.times, text = int(times[1]), text[times.end() :]
    if found := _damage_dice(text, followed):
        result.dice = _dice(found, warnings)
    elif found := _FLAT.match(text) or _FLAT_AND_NAMED.match(text):
        result.dice = str(int(found[1])) if int(found[1]) else None
    elif (found := _A_WEAPON.match(text)) and (dice := _of_a_weapon(found[1] or found[2])):
        result.dice = dice
        warnings.append(f"damage: took {quoted(found[0])} as the armoury's {dice}.")
    elif found := BY_WEAPON.match(text):
        result.dice = PLAIN_DAMAGE + (found[1] + found[2] if found[1] else "")
        warnings.append(f"damage: took {quoted(found[0])} as {result.dice}.")
    elif re.match(r"\d+d(?![a-z]|\d+ )|\d+$", text, re.I):
        raise _unreadable(text)
    before, after = (text[: found.start()], text[found.end() :]) if found else ("", "+" + text)
    if times := _TIMES_AFTER.match(after) or (None if found else _TIMES_AFTER.search(after)):
        result.times, after = int(times[1]), after[: times.start()] + after[times.end() :]
        if result.times == 10 and result.dice:  # no book lists ten blows so
            result.dice, result.times = (
                str(as_dice(f"({result.dice})*10" if re.search("[+-]", result.dice) else f"{result.dice}*10")),
                1,
            )
    if kind := _TYPE.search(after):
        result.type, after = kind[0].lower().replace("blunt", "bludgeoning"), after.replace(kind[0], "", 1)
    note, *riders = (
        FILLER.sub("", part) if not place or len(part.split()) < 5 else part
        for place, part in enumerate(split_outside(f"|{after}", _RIDERS))
    )
    result.note = f"{FILLER.sub('', before)} {note[1:]}".strip(" ().:,")
    if again := re.match(r"(?:/ ?|per )((?:r(?:ou)?n?d|turn|level|hit di|hd).*)", result.note, re.I):
        result.note = f"{result.dice} again each {again[1]}"
    result.riders = [rider for rider in (rider.strip(" .") for rider in riders) if re.search(r"\w", rider)]
    return result


def _of_a_weapon(name: str) -> str | None:
    weapon = {} if BY_WEAPON.match(name) else stocked(name) or {}
    magic = f"{weapon['magic']:+}" if weapon.get("magic") else ""
    return f"{weapon['damage']}{magic}" if weapon.get("damage") else None


def _damage_dice(text: str, followed: bool) -> re.Match[str] | None:
    found = DICE.search(text)
    if not found:
        return None
    before, after = text[: found.start()], text[found.end() :]
    # In "poison for 2d6 rounds" the dice are no damage, and in "1 + 1d4 acid" they are a rider.
    if re.match(r" ?(?:round|turn|hour|day)s?\b", after) or len(before.split()) > 3 or _FLAT.match(before + "$"):
        return None
    # A scanned "1d1O" is not 1d1, and "2d6kh1" is not 2d6.
    if re.match(r"(?!x|hp|ea|pt)[a-z]{1,2}(?![a-z])", after, re.I):
        raise _unreadable(text)
    # In "1d6 + 1d4 fire" and "1d8 + 2d8 hug" the second dice are a rider.
    named = re.match(r" \(?[a-z]", FILLER.sub("", _TYPE.sub("", after)), re.I)
    if (named or followed) and (later := _LATER_DICE.search(found[0])):
        return DICE.search(text[: found.start() + later.start()])
    return found


def _unreadable(text: str) -> GrognardError:
    return GrognardError(f"damage: cannot read {quoted(text)}. Write dice, such as 1d6+1 or 2-7.")


def _dice(found: re.Match[str], warnings: list[str]) -> str:
    written = found[0].replace(" ", "").lower()
    with within("damage"):
        if found["range"]:
            span = found["range"].replace(" ", "")
            low, high = map(int, span.split("-"))
            dice = str(as_dice(span)) if low < high else str(low)
            if low != 1 or high <= low:
                warnings.append(f"damage: read {span} as {dice}.")
            written = dice + written.removeprefix(span)
        written = re.sub(r"(?<!\d)d", "1d", written)
        if summed := re.fullmatch(r"(\d+d\d+)((?:[+-]\d+)+)", written):
            plus = sum(map(int, re.findall(r"[+-]\d+", summed[2])))
            written = summed[1] + (f"{plus:+}" if plus else "")
        return str(as_dice(written))

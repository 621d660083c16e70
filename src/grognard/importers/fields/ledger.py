"""The last check on a reading: every word and number of its attacks is in the creature or in a warning."""

import re
from collections import Counter

from grognard.dice import as_dice
from grognard.importers.fields.health import HitDice
from grognard.importers.reading import NOTHING, Entry, quoted
from grognard.importers.routines.damage import FILLER, spelt_out
from grognard.importers.routines.effects import ELEMENTS, effect_of
from grognard.importers.routines.spellings import REACH
from grognard.scenario.creatures.armoury import stocked
from grognard.scenario.creatures.spec import CreatureSpec
from grognard.stems import NUMBERS, stems

_FURTHEST_THAC0 = 7
_TAKEN_QUIETLY = {"morale", "xp", "thac0", "saves", "movement"}
"""The lack of one of these gets no other warning."""
_FEWEST_ALIKE = 4
_WITHOUT_DICE = ("ac", "movement", "morale", "saves", "thac0", "bonus", "xp")
_PIECE = re.compile(r"(?<![\w-])\d{1,2}-\d{1,3}\b|(?<![a-z\d])\d{0,3}d\d{1,3}|[^\W\d_]{3,}", re.I)
_GRAMMAR = set(
    stems(
        "and plus the for per with weapon type attack usually melee missile fire ranged hit deed die round special "
        "blunt slashing piercing level energy drain touch save magic " + " ".join((*NUMBERS, *ELEMENTS))
    )
)


def unaccounted(values: dict[str, str], spec: CreatureSpec, played: str, warnings: list[str]) -> list[str]:
    """`played` is the text of the abilities that rules play, whose words the spec does not repeat."""
    said = " ".join((str(spec["attacks"]), *spec.unmodelled, played, *warnings)).lower()
    words = {stem for word in set(re.findall(r"[^\W\d_]{3,}", said)) for stem in stems(word)} | _GRAMMAR
    numbered = [one["name"] for one in spec["attacks"] if re.search(r"\d", one["name"]) and not stocked(one["name"])]
    found = [f"attacks: took the number in {quoted(name)} for part of its name." for name in numbered]
    for field in ("attacks", "damage"):
        text = FILLER.sub(" ", REACH.sub("", spelt_out(values.get(field, ""))))
        if any(cut in text for cut in re.findall(r"'([^']{20,})\.\.\.'", " ".join(warnings))):
            continue  # quoted, but too long to be shown whole
        if lost := [piece for piece in _PIECE.findall(text) if not _accounted_for(piece.lower(), said, words)]:
            found.append(
                f"{field}: made no use of {quoted(', '.join(dict.fromkeys(lost)))} in {quoted(values[field])}."
            )
    for field in _WITHOUT_DICE:
        if stray := re.search(r"(?:[A-Za-z]+ )?\(?\b\d*d\d+", values.get(field, "")):
            found.append(f"attacks: made no use of {quoted(stray[0])} in {quoted(values[field])}.")
    return found


def _accounted_for(piece: str, said: str, words: set[str]) -> bool:
    if piece.isalpha():
        alike = any(word[:4] in piece or piece[:4] in word for word in words if len(word) > 3)
        return alike or bool(effect_of(piece) or NOTHING.fullmatch(piece)) or set(stems(piece)) <= words
    if "-" in piece:
        return piece in said or str(as_dice(piece)) in said
    return piece.removeprefix("1") in said if piece.startswith("1d") else piece in said


def find_gaps(entries: list[Entry]) -> None:
    """Where most blocks of a text print the same fields, one that lacks a field has probably lost it."""
    printed = [frozenset(entry.values.keys() & _TAKEN_QUIETLY) for entry in entries]
    ((usual, many),) = Counter(printed).most_common(1)
    if many >= max(_FEWEST_ALIKE, len(entries) * 3 / 4):
        for entry, own in zip(entries, printed, strict=True):
            entry.warnings += [f"{field}: none was found, though the others have it." for field in sorted(usual - own)]


def out_of_keeping(thac0: int, usual: int, dice: HitDice) -> list[str]:
    """A THAC0 that is possible, but more likely a slip in the source or in the reading."""
    if abs(thac0 - usual) > _FURTHEST_THAC0:
        return [f"thac0: {thac0} is far from the {usual} of {dice.written} hit dice. Check the source."]
    return []

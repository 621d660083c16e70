"""Armour class, whichever way it runs, and the armour behind it."""

import re
from dataclasses import dataclass, replace

from grognard.engine import ASCENDING, Armour
from grognard.engine.model.fields import for_armour
from grognard.engine.model.profile import PRINTED_ARMOUR, UNARMOURED_AC
from grognard.errors import GrognardError
from grognard.importers.fields.dialects import STYLES
from grognard.importers.fields.vitals import PAIR, signed
from grognard.importers.reading import NOTHING, left_out, quoted

STATED_WAY = re.compile(r" ?\(?(?:(?P<up>asc)|desc)(?:ending)?\.?\)?$", re.I)
_NO_NUMBER = re.compile(
    r"always|no (?:hit|attack) roll|unarmou?red|^(?:by|as|per|according to) (?:armou?r|worn)|^immune|^not app"
    r"|^armou?r (?:type|worn)|^(?:can )?(?:only )?(?:be )?hit (?:only )?by",
    re.I,
)
DAGGERS = {"†": "silver or magic", "‡": "magic"}
"""After an AC in Basic Fantasy, the only weapons that harm it."""
_WORN = {"leather": "light", "chain": "medium", "plate": "heavy"}


@dataclass(frozen=True)
class Kit:
    armour: str | None = None
    shield: bool = False
    magic: int = 0

    @property
    def worth(self) -> int:
        """In a printed AC."""
        return for_armour(PRINTED_ARMOUR, Armour[(self.armour or "none").upper()]) + self.shield + self.magic


def kit_in(text: str) -> Kit | None:
    """If the text names armour or a shield, and nothing else."""
    pluses = re.findall(r"\+(\d)\b", text)
    words = set(re.findall(r"[a-z]+|\d", re.sub(r"mail|\+\d\b", " ", text.lower())))
    worn = words & set(_WORN)
    if words - {*_WORN, "shield", "and", "as", "with", "armour", "armor"} or len(worn) > 1:
        return None
    kit = Kit(_WORN[worn.pop()] if worn else None, "shield" in words)
    return replace(kit, magic=sum(map(int, pluses))) if kit.worth else None


def read_armour(
    values: dict[str, str], dialect: str | None, base: int | None, warnings: list[str]
) -> tuple[int, Kit | None]:
    """A bare AC ascends if it has a `base`. With no dialect either, it descends and a warning says so."""
    style = STYLES[dialect or "bx"]
    if "ac" not in values and "aac" not in values:
        raise GrognardError("ac: is missing. Write it as AC 6.")
    if "aac" in values:
        ascending = armour_class(values["aac"], style.ac_base, False, warnings)
        if "ac" not in values:
            return ascending
        ac, kit = armour_class(values["ac"], None, False, warnings)
        if abs(ascending[0] - ac) > 1:
            warnings.append(f"ac: {ac} disagrees with the ascending {values['aac']}; took {ac}.")
        return ac, kit
    text = values["ac"]
    if (way := STATED_WAY.search(text)) and (bare := PAIR.fullmatch(text[: way.start()])):
        return armour_class(bare[0], style.ac_base if way["up"] else None, False, warnings)
    if base:
        return armour_class(text, base, False, warnings)
    ac, kit = armour_class(text, style.ac_base if style.ascends else None, dialect in ("sw", "ose"), warnings)
    if re.search(r"\d\** ?\[|^\D*$", text):
        return ac, kit
    if style.ascends and ac > 10 and not style.levels:
        warnings.append(f"ac: read {quoted(text)} as ascending, which is very poor. Check which game it is for.")
    elif not style.ascends and (not dialect or ac > 10):
        why = f"this looks like {style.title}" if dialect else "the style is not clear"
        warnings.append(f"ac: read {ac} as descending, as {why}. If it ascends, write it as 'AAC {ac}'.")
    return ac, kit


def armour_class(text: str, base: int | None, sure: bool, warnings: list[str]) -> tuple[int, Kit | None]:
    """A bare AC ascends if it has a `base`. Of a pair the first descends, which some games leave `sure`."""
    if hedge := re.match(r"(?i)(?:usually|normally|typically|about|base|AC):? (?=[+-]?\d)", text):
        text = text[hedge.end() :]
    if part := re.match(r"(?i)(body|head|shell|front|back|top):? (?=-?\d)", text):
        warnings.append(f"ac: took that of its {part[1].lower()}.")
        text = text[part.end() :]
    found = PAIR.match(text := re.sub(r"^(\d\d)\+$", r"\1", text) if base else text)  # "13+" is the roll that hits
    if not found or text[found.end() :] in ("-", "+"):
        return _in_words(text, warnings)
    ac, end = signed(found[1]), found.end(1)
    if found[2] or (found[3] and not base and ac + signed(found[3]) == ASCENDING):
        other, end = signed(found[2] or found[3]), found.end()
        if ac + other not in (ASCENDING, ASCENDING + 1):
            warnings.append(f"ac: the two figures in {quoted(found[0])} disagree; took the first.")
        elif ac > other + 2 and not sure:
            warnings.append(f"ac: {quoted(found[0])} seems to give ascending AC first; took {other}.")
            ac = other
    elif base:
        ac = base - ac
    if not (kit := kit_in(text[end:])):
        left_out("ac", text[end:], warnings)
        if not re.search(r"\w", text[end:]) and re.search(r"[*†‡]", text[end:]):
            warnings.append(f"ac: the mark in {quoted(text)} usually means that only some weapons harm it.")
    return ac, kit


def _in_words(text: str, warnings: list[str]) -> tuple[int, Kit | None]:
    if kit := kit_in(text):
        warnings.append(f"ac: worked out from {quoted(text)}.")
        return UNARMOURED_AC - kit.worth, kit
    if NOTHING.fullmatch(text) or _NO_NUMBER.search(text):
        warnings.append(f"ac: {quoted(text)} is no number; took {UNARMOURED_AC}, as if unarmoured.")
        return UNARMOURED_AC, None
    raise GrognardError(f"ac: cannot read {quoted(text)}. Write a number, such as 6 or 6 [13].")

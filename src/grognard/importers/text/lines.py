"""Tells what one line of text is: a title, a field, or words that name nobody."""

import re

from grognard.importers.text.labels import label_at
from grognard.importers.text.subjects import is_creature, is_kind, is_qualifier
from grognard.stems import stems

TRIM = " \t\n:;,.=/([-*#_•▶►&+\\"
SENTENCE = re.compile(
    r"\b(?:is|are|was|were|has|have|there|here|contains?|holds?|lurks?|waits?|lives?|by)\b(?!-)", re.I
)
GAME = re.compile(
    r"\b(?:b/?x|becmi|ose|osr|osric|[ao]?d&d|a?dnd|old[ -]school(?: essentials)?|basic fantasy|bfrpg|labyrinth lord|ll"
    r"|swords (?:&|and) wizardry|s&w|white ?box|dark dungeons|shadowdark|dolmenwood|dcc|dungeon crawl classics|acks"
    r"|lotfp|lamentations of the flame princess|mutant future|cairn|into the odd|\de|\d(?:st|nd|rd|th) ed(?:ition)?)"
    r"(?: ?\d\.\d)?(?![\w'])",
    re.I,
)
_GENERIC = """
    stat statistic statblock statline block line game combat core base basic monster creature critter new npc enemy
    description appearance overview attribute ability special feature attack defense defence immunity resistance
    language ecology habitat society lore note tactic version conversion term format rule bestiary content home
    introduction edition detail trait info information profile summary encounter variant system rpg appendix
    classic fantasy advanced role playing roleplaying essentials background behaviour behavior treasure general
    a an and the of for in as its their here are is my with use follows following alphabetical monstrous
    monday tuesday wednesday thursday friday saturday sunday day week today other more random
    primary secondary characteristic reward boss
    fight number mechanic crunch sheet data numerical quick reference sample example at glance field value property
"""
OF_ANY_ENTRY = {stem for word in _GENERIC.split() for stem in stems(word)}
"""A title made of these and the names of games, such as "Stats for OSE", names nobody."""
_OF_A_POST = re.compile(rf"monst|creature|critter|npc|enem|encounter|bestiary|stat|day\b|week|{GAME.pattern}", re.I)
_OF_ITS_NUMBERS = "(?:'s)? (?:stat(?:s|istics| ?block)|(?:primary )?characteristics)"
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_FURNITURE = re.compile(
    rf"\b(?:{_MONTH})[a-z]*\.? \d|\d(?:st|nd|rd|th)? (?:{_MONTH})[a-z]*,? \d|\d[/-]\d\d?[/-]\d|https?:|www\.|©"
    r"|\b(?:posted|comments?|licen[cs]e|copyright|tags|tagged|labels|permalink|subscribe|navigation|share this)\b"
    r"|^(?:by|from .*wiki.*|edit|share|reply|search|menu|print|source|\w|chapter .*)$"
    r"|^(?:art|image|illustration|photo)\b"
    r"|\.(?:png|jpe?g|webp|gif)\b|^(?:monsters|images?|img|assets)/|^tab(?:le|ular)",
    re.I,
)


def names_nobody(text: str) -> bool:
    """Such as "Stat Block", "OSE version", a date or the path of a picture."""
    text = text.strip(TRIM)[:200]
    return bool(_FURNITURE.search(text)) or (
        {stem for stem in stems(GAME.sub(" ", text)) if not stem.isdigit()} <= OF_ANY_ENTRY
        and not re.fullmatch(r"(?i)cairn|the \w+", text)
    )


def bare_name(line: str) -> str:
    """The name alone, from "3. New Monster: Mire Hag (OSE)"."""
    name = re.sub(r"^\d+[a-z]?[.)] |\[edit[^\]]*\]|\{[#:][^{}]*\}|[^\w\s!-~]+$", "", line.strip("#=*_ ")).strip()
    name = name if "{" in name else name.rstrip("}")
    if "\t" in name:
        return name.strip(TRIM)
    name = re.sub(r"\[([^\[\]]*)\]|\(([^()]*)\)", lambda aside: "" if GAME.search(aside[0]) else aside[0], name)
    name = re.sub(r"^([A-Z][^-]{2,40}) - [a-z].*", r"\1", name)
    parts = re.split(r": | - |; ", name.strip(TRIM))
    if len(named := [part for part in parts if not (names_nobody(part) and _OF_A_POST.search(part))]) == 1:
        name = named[0]
    name = re.sub(rf"(?i)(?: for (?:{GAME.pattern}).*|{_OF_ITS_NUMBERS})$", "", name.strip(TRIM))
    return _once(name.strip(TRIM))


def _once(name: str) -> str:
    """Typesetters' marks leave a title run into its entry in the index: "Mire HagMire Hag"."""
    name = re.sub(r"(?:sec|monster):\S.*", "", name)
    for seam in re.finditer(r"(?<=[a-z)])(?=[A-Z])", name):
        first, second = name[: seam.start()], name[seam.start() :]
        if set(stems(first)) & set(stems(second)):
            return first if second in first else f"{first} ({second})"
    return name


def is_title(line: str, below: str) -> bool:
    if line.startswith("#"):
        return not is_a_field(line)
    if len(line) > 200 or line.endswith((".", ",", "!", "?")) or line[:1] in "▶►•\\" or is_a_field(line):
        return False
    name = bare_name(line)
    words = name.split()
    return (
        0 < len(words) <= (20 if "\t" in line or line.isupper() else 7)
        and not (words[0][0].islower() or (below[:1].islower() and not line.isupper()))
        and not re.search(r'"$|.: |[a-z]{3}\. ', re.sub(r"\(.*\)", "", name))
        and not SENTENCE.search(name)
    )


def has_capitals(line: str) -> bool:
    words = re.findall(r"[^\W\d]{4,}", line) or re.findall(r"[^\W\d]+", line)[:1]
    return all(word[0].isupper() for word in words) and bool(words)


def is_a_field(line: str) -> bool:
    """Such as "No. Appearing 2-24", which lines that are not understood have cut off from its block."""
    label = label_at(line, 0)
    return bool(label and label.field != "level" and (label.marked or line[label.end :][:1].isdigit()))


def is_half_a_title(line: str) -> bool:
    """Such as "Keeper of the", "Ancient Red" or "Toad, Giant", whose last words may be on the next line."""
    words = line.split()
    if not 0 < len(words) <= 6 or not has_capitals(line) or re.search(r"[\d\t#:.(]", line) or names_nobody(line):
        return False
    if "," in line or re.search(r"(?i) (?:of|the|and)$|[a-df-z]ed$|ous$", line):
        return True
    return len(words) > 1 and (is_kind(words[-1]) or (is_qualifier(words[0]) and not is_creature(words[-1])))

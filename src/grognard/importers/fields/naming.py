"""A creature's name and count, and what the bestiary knows of one by that name."""

import re

from grognard import limits
from grognard.errors import GrognardError
from grognard.importers.fields.classes import NORMAL_HUMAN, rank_in
from grognard.importers.reading import NOTHING, Entry, quoted
from grognard.importers.text.headings import how_many, name_and_count, written_count
from grognard.importers.text.lines import has_capitals, names_nobody
from grognard.scenario.creatures.bestiary import creature_name, find_creature
from grognard.scenario.creatures.spec import CreatureSpec
from grognard.scenario.files import within
from grognard.stems import stems

LEVEL = re.compile(r",? \(?(?:LVL?|level) ?(\d{1,2})(?:, \w{1,8}(?=\)))?\)?$", re.I)
"""At the end of a heading."""
_MARKUP = re.compile(r"[{}<>|\\=]|\]\(|https?:")
_PLURAL = re.compile(r"(?:[^\Ws]s|men|folk|kin|ae|i|dead|fish)\b", re.I)


def read_name(heading: str, values: dict[str, str], warnings: list[str]) -> tuple[str, int | None]:
    rolled: list[str] = []
    with within("count"):
        if NOTHING.fullmatch(values.get("count", "")):
            name, count = name_and_count(heading, rolled)
        else:
            name, count = heading, how_many(values["count"], rolled)
    if rolled and re.match(r"\d+(?:, ?\d| \(x\d)", values.get("hp", "")):
        rolled, count = [], None  # the list of hit points says how many there are
    warnings += rolled
    if count is not None and not 1 <= count <= limits.FIGHTERS:
        raise GrognardError(f"count: should be from 1 to {limits.FIGHTERS:,}, not {count:,}.")
    title, comma, tail = name.partition(", ")
    if comma and len(tail.split()) <= 4 and (rank_in(tail) or NORMAL_HUMAN.search(tail)):
        name = title
    if count is None and " and " in name and "hp" not in values:
        warnings.append(f"count: none is given; took {quoted(name)} for one creature.")
    elif count is None and re.search(r"\b\d+\b(?!-| ?h|')", name, re.I) and not rank_in(name):
        warnings.append(f"count: took the number in {quoted(name)} for part of its name.")
    elif count and count > 1 and heading.startswith(f"{count} ") and not (_PLURAL.search(name) or "hp" in values):
        warnings.append(f"count: took the number in {quoted(heading)} for how many there are.")
    if not name:
        warnings.append("name: none is given.")
    elif _MARKUP.search(name):
        warnings.append(f"name: {quoted(name)} seems to have markup in it.")
    elif re.search(r"(?i), (?:lawful|neutral|chaotic)$|^stats\b|:,", name):
        warnings.append(f"name: {quoted(name)} seems to be a part of its block, and not what it is called.")
    elif not re.search(r"[^\W\d]{2}|[^\W\x00-\x7f]", name):
        warnings.append(f"name: {quoted(name)} has no word in it.")
    return name[:100] or "Creature", count


def name_after_file(entry: Entry, file: str) -> None:
    """A note of one creature often has no title but its file's name. That is better than a word from its prose."""
    guess, file = entry.heading, file if " " in file else re.sub(r"[_-]", " ", file)
    doubted = not guess or any(warning.startswith("name:") for warning in entry.warnings)
    likely = written_count(guess)[1] or has_capitals(guess) or set(stems(guess)) & set(stems(file))
    if doubted and not likely and not names_nobody(file):
        entry.rename(file, f"took {quoted(file)} from the name of its file.")
        entry.values["count"] = entry.values.get("count") or "1"


def with_namesake(spec: CreatureSpec, warnings: list[str]) -> CreatureSpec:
    """No stat block says what the rules for armour and turning need, but the bestiary may know."""
    if not (name := creature_name(spec.name or "")):
        return spec
    known = find_creature(name)
    wanted = ("size",) if "armour" in spec else ("size", "hide")
    lent = {key: known[key] for key in wanted if key in known and key not in spec}
    if set(known.tags) - set(spec.tags):
        lent["tags"] = list(dict.fromkeys((*known.tags, *spec.tags)))
    if lent:
        warnings.append(f"{', '.join(lent)}: taken from the bestiary's {name}.")
    return spec | lent

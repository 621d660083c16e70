"""Chooses the line above a block that names its creature, and says whether that is only a guess.

Each line that could be a title is weighed by how it is set, how near it is, and whether the prose uses its words.
"""

import re
from typing import NamedTuple

from grognard.importers.text.labels import label_at
from grognard.importers.text.lines import (
    OF_ANY_ENTRY,
    TRIM,
    bare_name,
    has_capitals,
    is_a_field,
    is_half_a_title,
    is_title,
    names_nobody,
)
from grognard.importers.text.subjects import is_creature
from grognard.stems import stems

_ODD = re.compile(
    r"[\[\]{}\\=<>?!|]|\w/\w+[./]|\d{3}|^[^(]*\)|\([^)]*$"
    r"|^(?:in|on|at|when|if|using|running) |#"
    r"|\b(?:for|my|our|your?|we|with|from|to|some|this|these|another|more|new|how|why|what|part|session|post|vs)\b"
    r"|\b(?:rooms?|chamber|hall|cavern|caves?|lair|crypt|tomb|area|dungeon|monsters|creatures|encounters?|table)$",
    re.I,
)
"""In few names, and in many a title of something else."""
SIZE = r"tiny|small|medium|large|huge|gargantuan|size"
_KIND = re.compile(
    rf"(?:(?:{SIZE}|level \d+)\b.{{1,60}}\b)?(?:lawful|neutral|chaotic|alignment|unaligned)\b.{{0,20}}"
    r"|.{0,40}\b(?:sentient|intelligen\w+|mindless) ?- ?.{3,20}|\w+ \((?:lawful|neutral|chaotic)\)"
    rf"|(?:{SIZE}),? (?:humanoid|undead|beast|animal|vermin"
    rf"|construct|fey|fairy|monstrosity|plant|aberration|monster|ooze)\b.{{0,40}}",
    re.I,
)
"""Such as "Medium Fairy-Sentient-Chaotic"."""
_OPENS_WITH_A_NAME = re.compile(
    r"(?m)(?:^|(?<=\. ))(?:(?:The|An?) ((?:[\w'-]+ ){0,2}?[\w'-]+) (?:is|are)"
    r"|(?!Th(?:ese|is|ey|ere|eir|ose)\b|Its\b|His\b)([A-Z](?:[\w'-]+ ){0,2}?[\w'-]+s) are) "
)
_CAPITALISED = re.compile(r'(?:(?<=[a-z,:] )|(?<="))[A-Z][\w\'-]+(?: (?:of |the )*[A-Z][\w\'-]+){0,3}')
_NUMBERED = re.compile(r"\d{1,2}[.)] [A-Z]")
_LINES = 60
"""How far up a title may be."""
_CLEAR_LEAD = 2


class Title(NamedTuple):
    text: str
    guessed: bool = False
    kind: str = ""
    """A line beneath it that gives size, type and alignment."""
    above: str = ""
    """A title directly over it."""
    supported: bool = True
    """The prose uses its words, or the bestiary knows them."""


class _Candidate(NamedTuple):
    place: int
    name: str
    setting: int
    """2 for a heading or capitals, 1 if each word has a capital, 0 if it is short, and less if it reads as prose."""
    support: int
    """From the prose and the bestiary."""
    weight: float


def title_in(before: list[str], after: str) -> Title | None:
    """`before` has the lines above the block, blank ones too, and `after` is the text below it."""
    kind = next((line for line in _filled(before)[-3:] if _KIND.fullmatch(line.strip(TRIM))), "")
    if (
        len(kind.split()) == 2
        and "(" not in kind
        and not any(is_title(line, "") for line in _filled(before)[-4:] if line != kind)
    ):
        kind = ""  # "Large Ooze" is its name
    lines = [line if line.strip(TRIM + ")]") else "" for line in before[-_LINES:] if line != kind or not kind]
    about = _own_prose(after)
    candidates = _candidates(lines, about)
    if not candidates:
        return Title(name, True) if (name := _named_in_prose(lines, about)) else None
    best, *rivals = sorted(candidates, key=lambda one: -one.weight)
    if variant := next((one for one in rivals if _is_a_variant(one, best)), None):
        best, rivals = variant, []
    between = [line for line in _filled(lines[best.place + 1 :]) if not names_nobody(line)]
    odd = best.setting < -1 or len(best.name.split()) > 6 or bool(_ODD.search(best.name)) or len(best.name) < 2
    unsupported = between and not best.support and (best.setting < 2 or odd)
    if unsupported and (name := _named_in_prose(lines[best.place + 1 :], about)):
        return Title(name, True)
    contested = bool(rivals) and best.weight - rivals[0].weight < _CLEAR_LEAD
    far = sum(map(len, between)) > (3000 if best.support else 700) or any(map(is_a_field, between))
    among_fields = best.setting < 1 and any(map(is_a_field, _filled(lines[: best.place])[-5:]))
    guessed = (odd and (len(best.name.split()) > 3 or not best.support or best.setting >= 0)) or contested
    name, above = best.name, _stacked_on(best, candidates, lines)
    if contested and _stacked_on(second := max(best, rivals[0]), candidates, lines) == min(best, rivals[0]).name:
        above = min(best, rivals[0]).name
        name = second.name if "\t" in second.name else f"{above}, {second.name}"
    if (lower := _wrapped(best, candidates, lines)) and is_half_a_title(above := lines[lower.place - 1]):
        name = f"{above} {lower.name}"
    guessed = guessed or bool(lower and (name != best.name or best.support < 2))
    subtitle = best.setting < 2 and not best.support and (above or any(one.support > 1 for one in rivals))
    return Title(name, guessed or far or among_fields or bool(subtitle), kind.strip(TRIM), above, bool(best.support))


def _is_a_variant(lower: _Candidate, upper: _Candidate) -> bool:
    """Such as "Blue Crayfish", after the prose under "Crayfish, Giant"."""
    alike = lower.setting >= max(upper.setting, 1) and not _ODD.search(lower.name)
    return alike and lower.place > upper.place + 1 and bool(_words(lower.name) & _words(upper.name))


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line]


def _own_prose(after: str) -> str:
    """As far as the next title, which may be another creature's."""
    lines = _filled(after[:2000].split("\n"))
    ends = (place for place, line in enumerate(lines) if is_title(line, "") and has_capitals(line))
    return "\n".join(lines[: next((place for place in ends if not names_nobody(lines[place])), None)])


def _words(text: str) -> set[str]:
    return {stem for word in set(re.findall(r"[^\W\d]{3,}", text)) for stem in stems(word)} - OF_ANY_ENTRY


def _is_used(name: str, words: set[str]) -> bool:
    own = _words(name)
    return 2 * len(own & words) >= len(own) > 0


def _candidates(lines: list[str], about: str) -> list[_Candidate]:
    """From the block upwards, as far as the first heading and whatever stands directly on it."""
    found: list[_Candidate] = []
    below, passed, words_after, words_below = "", 0, _words(about), set[str]()
    section = 7  # the level of any heading such as "Stats" that the block is under
    for place in reversed(range(len(lines))):
        line, above = lines[place], lines[max(place - 2, 0) : place]
        level = len(line) - len(line.lstrip("#"))
        if not line or (len(line) < 200 and names_nobody(bare_name(line))):
            passed, section = passed + bool(line), min(section, level or section)
            continue
        if found and below == lines[found[-1].place] and _NUMBERED.match(below) and line.lower().endswith("s"):
            break  # the heading of a numbered list, such as "HORSES"
        if found and below.startswith("See "):
            break  # an entry that only points to another
        shielded = _shielded(found)
        if is_title(line, below if lines[place + 1 : place + 2] != [""] else "") and not _is_a_value(above):
            name, setting = bare_name(line), 0 if level >= section else _setting(line, above)
            support = 2 * _is_used(name, words_after) + _is_used(name, words_below) + is_creature(name)
            nearer = sum(one.setting > 0 for one in found)
            weight = setting + support + 2 * (not passed) - 1.5 * nearer - passed / 10
            found.append(_Candidate(place, name, setting, support, weight))
        if shielded:
            break
        below, passed, words_below = line, passed + 1, words_below | _words(line)
    return found


def _is_a_value(above: list[str]) -> bool:
    """It is under a label that has a line to itself."""
    label = label_at(f"{above[-1]}: x", 0) if above and len(above[-1]) < 30 else None
    return bool(label and label.text == above[-1] and label.field in ("kind", "size", "other"))


def _shielded(found: list[_Candidate]) -> bool:
    return any(one.setting == 2 and not _ODD.search(one.name) for one in found)


def _setting(line: str, above: list[str]) -> int:
    name = bare_name(line)
    if line.startswith(("#", "==")) or "\t" in line or (name.isupper() and len(name) > 2):
        return 2
    ends_a_sentence = bool(above) and len(above[-1].split()) > 3 and above[-1][-1].islower() and ":" not in above[-1]
    if has_capitals(name):
        return -1 if ends_a_sentence and len(name.split()) > 2 else 1
    words = len(name.split())
    return 0 if words <= 2 else -4 if words > 3 and any(map(has_capitals, _filled(above)[-1:])) else -1


def _stacked_on(lower: _Candidate, candidates: list[_Candidate], lines: list[str]) -> str:
    upper = next((one for one in candidates if one.place < lower.place), None)
    return upper.name if upper and all(map(names_nobody, lines[upper.place + 1 : lower.place])) else ""


def _wrapped(best: _Candidate, candidates: list[_Candidate], lines: list[str]) -> _Candidate | None:
    """The second line of the title, if it may take two: they touch, are set alike, and the first is long enough."""
    for lower in candidates:
        first, second = "".join(lines[: lower.place][-1:]), lines[lower.place]
        alike = first.isupper() == second.isupper() and has_capitals(second) and not re.search(r"[#\t]", first + second)
        titled = " " in first and has_capitals(first) and any(one.place == lower.place - 1 for one in candidates)
        if best.place in (lower.place - 1, lower.place) and alike and (titled or is_half_a_title(first)):
            return lower
    return None


def _named_in_prose(lines: list[str], about: str) -> str:
    """A name that leads into the block and comes again after it, or else what a description opens with or repeats."""
    prose, words = [line for line in _filled(lines) if not names_nobody(line)], _words(about)
    for name in reversed(_CAPITALISED.findall("".join(prose[-1:])[-300:])):
        if _words(name) and _words(name) <= words:
            return str(name)
    for text in (about.partition("\n")[0], "".join(prose[:1])):
        opening = _OPENS_WITH_A_NAME.match(text)
        if opening and not names_nobody(name := opening[1] or opening[2]):
            return str(name)
    return next((name for name in _CAPITALISED.findall(about) if about.count(name) > 1 and _words(name)), "")

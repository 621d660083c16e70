"""Blocks that are set as a list, with a field to a line. Their values may wrap in any way."""

import re

from grognard.importers.text.labels import Label
from grognard.importers.text.lines import has_capitals, is_title

_BULLET = re.compile(r"(?:\A|\n)(?:[*•-] )?\Z")
_UNFINISHED = re.compile(r"(?:\b(?:or|and|by|plus|to|with|of|vs\.?)|[,;+/×&(]|\d-)$")
_ANOTHER_ROW = re.compile(r"\n(?=\n\t|(?:[*•-] )?[A-Z#%]|\d+[.)]? [A-Z][a-z]+s\b)(?![WPBSRH] ?\d{1,2}\b(?!:))")
_BULLETED = re.compile(r"[*•-] [^\d\n].*(?:\n[*•-] .*)*")
"""A value that is itself a list."""
_A_SENTENCE = re.compile(r"[a-z]{3}[.!?]\s")
_AN_ATTACK = re.compile(r"[\w +'-]{2,40}\([^()\n]{0,10}\dd\d")
LINE_OF_ATTACKS = re.compile(
    r"(?:\d ?[x×]? )?(?:[A-Za-z'-]+:? ){1,3}(?:\([x×]\d\):? )?(?:\(?[+-]\d+(?: to hit)?,? )?\(?\d*d\d+"
    r"(?!\d| ?(?:[gsc]p|[a-z]+s)\b)(?!.{80})"
)
_LONGEST = 400


def opens_a_line(text: str, label: Label) -> bool:
    return label.start == 0 or bool(_BULLET.search(text, max(label.start - 3, 0), label.start))


def are_rows(text: str, label: Label, following: Label) -> bool:
    """The two fields begin lines, and no sentence comes between them."""
    gap = text[label.end : min(following.start, label.end + _LONGEST)]
    return (
        opens_a_line(text, label)
        and opens_a_line(text, following)
        and len(gap) < _LONGEST
        and not _A_SENTENCE.search(gap)
        and gap.count(")") <= gap.count("(")
    )


def row_end(gap: str, label: Label) -> int:
    """A value runs on over any line that could not begin a field or a name, and attacks over one more attack."""
    gap = re.sub(r"\n[*•-] $", "\n", gap)
    listed = _BULLETED.match(gap)
    for end in _ANOTHER_ROW.finditer(gap, listed.end() if listed else 0):
        value = gap[: end.start()].rstrip()
        if label.field in ("attacks", "damage") and _AN_ATTACK.match(gap, end.end()):
            continue
        if value and not (_UNFINISHED.search(value[-8:]) or value.count("(") > value.count(")")):
            return len(value)
    return len(gap)


def holds_a_title(lines: list[str]) -> bool:
    return any(
        line.startswith("#") or (is_title(line, "") and has_capitals(line) and not re.search(r"\d(?!\d?\))|: ", line))
        for line in lines
    )

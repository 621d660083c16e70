"""Rewrites the many ways of printing a routine as "2 claw (+1, 1d4), bite (1d6) or rock (1d8)"."""

import re

from grognard.importers.routines.attacks import is_made
from grognard.importers.routines.damage import DICE

REACH = re.compile(r" ?\((?:(?:double |triple )?(?:close|near|far|reach|melee|ranged)[/,]? ?)+\)", re.I)
_TWO_NAMES = re.compile(r"(?<![\w/])([a-z]+)/([a-z]+)(?= ?[(\d])", re.I)
_BARE_POINTS = re.compile(r"(?<=[a-z]{3})(?<!plus)(?<!range) ([12])(?=, [a-z]+ \d*d\d)")
"""As in "bite 1, hoof 1d4"."""
_PLUS_A_BLOW = re.compile(r"(?<=\d) \+ (?=(?:\d )?(?:tail|bite|claw|sting|gore|horn|beak|kick)s? \d*d\d)", re.I)
_REWRITES = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        # The total, before its parts.
        (r"^\d(?: per round)?, (?=.*\dd\d)", ""),
        # A count, and then a weapon's magic.
        (r"(^|\b(?:or|and) |, )(\d) (?=\+\d [a-z])", r"\1\2 × "),
        # One blow with two names.
        (r"(\b1(?: ?[×x])? [a-z]+)/[a-z]+(?= \([^/,()]*\))", r"\1"),
        # "+2, claw (1d8)" and "claw +2, 1d8".
        (r"^([+-]\d\d?), ([^()]{2,30}\()", r"\2\1, "),
        (
            r"(?<=[a-z]):? ([+-]\d{1,2})(?: to hit| melee| ranged)?, (\d*d\d(?:(?! or |[,;(]).)*?)(?=$| or |[,;]| \()",
            r" (\1, \2)",
        ),
        # A slash stands for "or" after a routine in brackets, and before what is never part of one.
        (r"(?<=\)\]) ?/ ?", " or "),
        (r"(?<=\)) ?/ ?(?=[^()/]{0,12}(?:boulder|rock|bow|sling|javelin|thrown|trample|spike)s?\b)", " or "),
        (REACH.pattern, ""),
        # A missing comma.
        (r"(?<=\)) (?=(?:\d{1,2} ?[x×]? ?)?(?!(?:or|and|plus|with|then)\b)(?:[a-z'-]+ ?){1,3}\(\d*d\d)", ", "),
    )
]


def respelt(text: str) -> str:
    text = _TWO_NAMES.sub(lambda two: two[1] if is_made(two[2]) and two[1] != two[2] else two[0], text)
    if "(" not in text and DICE.search(text):
        text = _BARE_POINTS.sub(r" (\1)", _PLUS_A_BLOW.sub(", ", text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text

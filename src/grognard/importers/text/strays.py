"""Text that is set out as a stat block is, but gave no creature. It is named, so that none goes missing unseen."""

import re
from collections.abc import Callable, Iterator

from grognard.importers.reading import quoted
from grognard.importers.text.block import Block
from grognard.importers.text.labels import label_at
from grognard.importers.typography import split_outside

_NUMBER = r"(?:[+-]?\d*d?\d+(?:[+/-]\d+)?\**|[~?∞-])"
_WORDS = r"[^\W\d]+\.?(?: [^\W\d]+)?"
_FIGURE = re.compile(
    rf"{_WORDS}:? ?(?:{_NUMBER}(?: ?[(\[].*)?|\(\d*d\d.*)\.?|{_NUMBER} (?-i:[A-Z]{{2,5}}|Armou?r)", re.I
)
"""Such as "Def 7", "bite (1d6)" or "12 STR"."""
_OF_A_FIGHT = re.compile(r"\b(?:A?AC|HD|HP|hp|ML|WIL|THAC0|Armou?r|Hit Dice|Morale)\b")
_FEWEST = 3
_LONGEST = 300


def notes_on_strays(block: Block, in_the_source: Callable[[int], int]) -> Iterator[str]:
    """Those in the text before a block."""
    first = block.line - block.before.count("\n")
    for place, stray in _strays_in(block.before):
        if first + place not in block.spent:
            line = in_the_source(first + place)
            yield f"line {line}: {quoted(stray)} looks like a stat block, but gave no creature. It needs AC and HD."


def _strays_in(prose: str) -> Iterator[tuple[int, str]]:
    """The place and text of the first line of each."""
    lines = prose.split("\n")
    fields: list[str] = []
    for place, line in enumerate([*lines, ""]):
        label = label_at(line, 0) if ":" in line[:30] else None
        if label and label.marked and label.field not in ("other", "gear", "spells", "kind"):
            fields.append(label.field)
            continue
        if len(set(fields)) >= _FEWEST and {"attacks", "damage"} & set(fields):
            yield place - len(fields), lines[place - len(fields)]
        fields = []
        if len(line) < _LONGEST and _OF_A_FIGHT.search(line):
            items = split_outside(re.sub(r"^[^:\d]{2,60}: (?=\D)", "", line), "[,;]")
            if sum(bool(_FIGURE.fullmatch(item)) for item in items) >= max(_FEWEST, len(items) / 2):
                yield place, line

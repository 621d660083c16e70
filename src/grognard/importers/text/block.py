"""One stat block as it is gathered, and what it may take from the text below it."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import pairwise

from grognard.importers.reading import quoted
from grognard.importers.text.labels import REPEATABLE, Label
from grognard.importers.text.lines import names_nobody
from grognard.importers.text.rows import LINE_OF_ATTACKS, opens_a_line

ARMOUR, DICE = {"ac", "aac", "soak"}, {"hd", "hp", "level"}
_WORTH_TAKING = {"ac", "hd", "hp", "thac0", "bonus", "attacks", "damage", "morale", "special", "xp"}
_VARIES = re.compile(r"\*|varies|variable", re.I)


@dataclass
class Block:
    before: str
    """The text since the block before, which ends with this one's heading."""
    line: int
    spent: Container[int] = ()
    """The lines of that text from which the block before took more fields."""
    fields: list[tuple[Label, str]] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def whole(self) -> bool:
        return bool(self.names & ARMOUR and self.names & DICE)

    @property
    def varies(self) -> bool:
        return any(label.field in DICE and _VARIES.match(value) for label, value in self.fields)

    def settle(self, example: "Block") -> None:
        """Where its own numbers vary, it takes those that its text gives, as for one head of a hydra."""
        given = {label.field: value for label, value in example.fields}
        for place, (label, value) in enumerate(self.fields):
            if _VARIES.match(value) and label.field in given:
                self.fields[place] = label, given[label.field].partition(",")[0]
                name = "hp" if label.field == "hp" else "hd"
                self.doubts.append(f"{name}: varies; took {quoted(self.fields[place][1])} from the text below it.")

    def is_resumed_by(self, rest: "Block", text: str, end: int) -> bool:
        """Prose or a caption has cut off more of its fields."""
        first, own = rest.fields[0][0] if rest.fields else None, rest.names - {*REPEATABLE}
        lacking = own - self.names
        if not first or not lacking & _WORTH_TAKING or own & (ARMOUR | {"hd"}) or 2 * len(lacking) <= len(own):
            return False
        set_apart = opens_a_line(text, first) and (first.marked or first.text.isupper() or len(lacking) > 1)
        set_apart = set_apart or len(lacking) > 2 or (first.field == "attacks" and text[first.end - 1] == "\n")
        headed = any(not names_nobody(title) for title in re.findall(r"(?m)^#.*", text[end : first.start]))
        return set_apart and not headed

    def resume(self, rest: "Block") -> None:
        for label, value in rest.fields:
            if not self.lacks(label.field):
                self.unread.append(f"{label.text} {value}")
                continue
            self.fields.append((label, value))
            if label.field in _WORTH_TAKING:
                self.doubts.append(f"{label.field}: took {quoted(value)} from further down.")
        self.names |= rest.names

    def gather_attacks(self) -> None:
        """A line of them may have no label, or carry on from a line that had another field beside it."""
        for place, ((label, value), (after, more)) in enumerate(pairwise(self.fields)):
            first, _, rest = more.partition("\n")
            if label.field == "attacks" and value.endswith((", ", " or ")) and LINE_OF_ATTACKS.match(rest):
                self.fields[place : place + 2] = (label, value + rest), (after, first)
        given = "".join(value for label, value in self.fields if label.field == "attacks")
        lines = list(filter(LINE_OF_ATTACKS.match, self.unread))
        if lines and "damage" not in self.names and not re.search(r"\dd\d|\(", given):
            several = re.match(r"[2-9]", given)  # a total, which the lines make up
            listed = (", " if several else " or ").join(line.removesuffix(", or") for line in lines)
            self.fields = [one for one in self.fields if one[0].field != "attacks"]
            self.fields.append((Label("attacks", "Attacks", 0, 0), listed))
            self.unread = [line for line in self.unread if line not in lines]

    def pass_over(self, mention: "Block") -> None:
        if (mention.names & _WORTH_TAKING) - self.names:
            self.doubts += [
                f"{label.field}: left out {quoted(f'{label.text} {value}')}, which is not in the block."
                for label, value in mention.fields
                if label.field not in (*self.names, "other")
            ]

    def lacks(self, name: str) -> bool:
        return name in REPEATABLE or (name not in self.names and name != "soak")  # which always comes first

    @property
    def real(self) -> bool:
        """More than a mention of armour or damage in a sentence."""
        telling = self.names - {"other", "special", "level", "gear", "kind"}
        return len(telling) >= (2 if telling & {*ARMOUR, "hd"} else 4)

"""Makes entries of a block: its name, the text of each field, and the prose after it."""

import re

from grognard.importers import limits
from grognard.importers.reading import Entry, quoted
from grognard.importers.text.block import Block
from grognard.importers.text.columns import side_by_side
from grognard.importers.text.families import Families
from grognard.importers.text.headings import count_before, heading_in
from grognard.importers.text.labels import Label
from grognard.importers.typography import one_line, split_outside

_BULLETS = re.compile(r"(?:\n|^(?=[*•-] .*d\d))[*•-] (or )?")
_MOST_KINDS = 20
_ABILITY = re.compile(r"^[▶►▷▸•*-] ?([A-Z][^:\n]{1,40}:.*(?:\n[a-z].*){0,5})", re.MULTILINE)


def entries_of(block: Block, after: str, line: int, families: Families) -> list[Entry]:
    heading, prose = heading_in(block.before, after), after[: 4 * limits.FIELD_CHARACTERS]
    entry = Entry(heading.text, {}, line, prose=prose, abilities=[one_line(one) for one in _ABILITY.findall(prose)])
    block.gather_attacks()
    for label, value in block.fields:
        entry.labels.append("scores" if label.field == "scores" else one_line(label.text))
        value = _BULLETS.sub(lambda bullet: " or " if bullet[1] else ", ", value) if label.field == "attacks" else value
        value = re.sub(r"(?m)^[*•-] (?=\D)", "; ", value) if label.field == "special" else value
        value = "\t".join(filter(None, map(one_line, value.split("\t"))))
        for name, text in _fields(label, value.strip(" ,;").removesuffix(" -").removesuffix(" /")):
            entry.values[name] = _together(entry.values.get(name, ""), text)
    if size := re.match(r"(?i)small|medium|large", heading.kind):
        entry.values = {"size": size[0], "kind": heading.kind} | entry.values
    if "CR" in entry.labels and not block.names & {"hd", "level"}:
        entry.fault = "cr: this is a block of a later edition, whose numbers mean something else."
    entry.warnings += block.doubts + [f"Left out {quoted(line)}." for line in block.unread]
    if counted := count_before(heading.text, block.before):
        entry.heading = f"{counted} {heading.text}"
        entry.warnings.append(f"count: took {counted} from the text before the block.")
    families.follow(block.before, heading.above)
    if not heading.supported and (owner := families.owner_of(heading.text)):
        entry.heading = f"{owner}, {heading.text}"
        entry.warnings.append(f"name: took {quoted(heading.text)} for a part of the entry {quoted(owner)}.")
    entries = side_by_side(entry, heading.above, block.before, after)
    over_columns = len(entries) > 1 and heading.above
    for one in entries:
        if heading.guessed and heading.text and not over_columns:
            one.warnings = [*one.warnings, f"name: taken from the text around the block; check {quoted(one.heading)}."]
        if family := families.of(one.heading):
            one.heading = f"{family}, {one.heading}"
        elif family is not None and not heading.guessed:
            one.warnings.append(f"name: {quoted(one.heading)} seems to be only a kind of some creature.")
    return entries


def _together(earlier: str, later: str) -> str:
    """Two rows for one field, such as special attacks and defences. Kinds side by side each keep their own."""
    if not (earlier and later):
        return earlier or later
    rows = [row.split("\t", _MOST_KINDS) for row in (earlier, later)]
    above, below = (row * max(map(len, rows)) if len(row) == 1 else row for row in rows)  # one cell may span them
    if len(above) != len(below) or len(above) > _MOST_KINDS or len(earlier) > _MOST_KINDS * limits.FIELD_CHARACTERS:
        return f"{earlier}, {later}"
    return "\t".join(map(", ".join, zip(above, below, strict=True)))


def _fields(label: Label, value: str) -> list[tuple[str, str]]:
    """Whatever trails after the scores, or after a field of no concern such as alignment, is taken for gear."""
    if label.field == "scores":
        return [("scores", one_line(label.text)), ("gear", value)]
    if label.field != "other":
        return [(label.field, value)]
    short = len(label.text) <= 4
    _, *trailing = split_outside(value, "[;,]" if label.text.upper() == "AL" else ";") if short and value else [""]
    return [("gear", ", ".join(trailing))] if trailing else []

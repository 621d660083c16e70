"""Finds the stat blocks in a paste, and cuts each into its fields.

A block is a run of labels. Between two labels lies the first one's value, and perhaps prose after it. The block
ends where a field would come twice, or where prose or a new heading comes between.
"""

import re
from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from grognard.importers import limits
from grognard.importers.reading import Entry
from grognard.importers.text.block import ARMOUR, DICE, Block
from grognard.importers.text.entries import entries_of
from grognard.importers.text.families import Families, with_shared_fields
from grognard.importers.text.labels import CANDIDATE, REPEATABLE, Label, label_at, labels_in
from grognard.importers.text.pages import Page
from grognard.importers.text.rows import are_rows, holds_a_title, opens_a_line, row_end
from grognard.importers.text.strays import notes_on_strays
from grognard.importers.text.wordings import relabelled
from grognard.importers.typography import closer

_MARK = re.compile(rf"(?P<open>[(\[])|{CANDIDATE}", re.IGNORECASE)
_STOP = re.compile(r"[(\[)\]\n]|(?<!\bvs)(?<!\bft)(?<!\bpts)(?<!\bincl)[.!?](?=\s+[^\sa-z(+]|\s*$)")
_UNFINISHED = re.compile(r"(?:\b(?:or|and|by|plus|to|with|of|vs\.?)|[,;+/×&(:]|\d-)$")
_NEW_HEADING = re.compile(r"(?:\(\d+\) (?=[A-Z]))?[^:(\n]{2,80}(?::|\([^()\n]{0,20}\):?\s?[(\[]?|[(\[])\s*$")
_NEXT_SAVE = re.compile(r"[WPBSRH] ?\d{1,2}\b(?!:)")
_OTHER_FIELD = re.compile(r"[A-Z%][\w /.%-]{1,30}[:\t] ?\S.*")
_NAMES_OF_COLUMNS = re.compile(r"\n\n[^\n:\d]+\t[^\n:\d]+\n+$")
_NAME_ON_ITS_LINE = re.compile(r"\n[^\n]{2,60}(?: -|:) $")
_POINTS_IN_COLUMNS = re.compile(r"\d+ ?hp(?: \d+ ?hp)+$", re.M)
_A_UNIT = re.compile(r"(?:d\d+(?:[+-]\d)?|\b1) ?(?:hp|hit points?)\s+$|\d ?(?:hp|hit points?)\t$", re.I)
_NEAR = 600
"""Characters."""
_AFTERTHOUGHTS = ("special", "xp", "hp", "other", "gear", "scores")
_NEVER_FIRST = {"attacks", "damage", "missiles", "saves", "morale", "xp", "movement", "thac0", "bonus", "scores"}


def stat_blocks(text: str, notes: list[str] | None = None) -> Iterator[Entry]:
    notes = [] if notes is None else notes
    page = Page(text, notes)
    found = prose_and_blocks(page.text, page.line, notes)
    yield from with_shared_fields(entry for _, entries in found for entry in entries)


def prose_and_blocks(
    text: str, line: Callable[[int], int], notes: list[str] | None = None
) -> Iterator[tuple[str, list[Entry]]]:
    """Each stretch of a page's text, with the entries of the block that follows it. The last has none."""
    families = Families()
    for block, following in pairwise(chain(_blocks(relabelled(text)), [None])):
        assert block
        if notes is not None:
            notes += notes_on_strays(block, line)
        yield block.before, entries_of(block, following.before, line(block.line), families) if following else []


def _blocks(text: str) -> Iterator[Block]:
    """Each block, and then an empty one that holds the text after the last."""
    label, taken, line, counted = next(labels_in(text), None), 0, 1, 0
    last, spent = Block("", line), set[int]()
    while label:
        start = label.start
        line, counted = line + text.count("\n", counted, start), start
        block = Block("", line, spent)
        end, label = _fill(block, text, label)
        near = last.whole and start - taken < _NEAR
        if near and block.real and last.varies and not block.names & {"damage", "movement", "morale"}:
            last.settle(block)
            spent.add(line)
        elif near and last.is_resumed_by(block, text, taken):
            last.resume(block)
            spent.add(line)
        elif block.real:
            block.before, taken, last = text[taken:start], end, block
            yield block
        elif start - taken < 200:
            last.pass_over(block)
    yield Block(text[taken:], line + text.count("\n", counted), spent)


def _fill(block: Block, text: str, label: Label) -> tuple[int, Label | None]:
    """Add fields until the block ends. Gives where it ends, and the next label."""
    while True:
        following, nested = _next_label(text, label, block.names)
        gap = text[label.end : following.start if following else len(text)]
        if not block.fields and (_is_a_name(label, gap, following) or _is_a_unit(label, text)):
            return label.end, following
        block.names.add(label.field)
        fresh = following and not nested and block.lacks(following.field)
        in_rows = bool(fresh and following and label.field != "scores" and are_rows(text, label, following))
        cut = row_end(gap, label) if in_rows else _value_end(gap, label, bool(fresh))
        next_block = following and not fresh and following.field in ARMOUR | DICE
        if next_block and _NAME_ON_ITS_LINE.search(gap[-80:]):
            cut = min(cut, gap.rindex("\n"))
        value, rest = gap[:cut], gap[cut:]
        if (nested or (next_block and "\n" not in gap)) and not rest:
            value = re.sub(r"[,;][^,;]*$|\s(?:and|with|led by)\s.*$", "", value, count=1, flags=re.DOTALL)
        block.fields.append((label, value))
        if not (following and fresh and _carries_on(block, rest, following, in_rows)):
            return label.end + len(value), following
        label = following


def _is_a_name(label: Label, gap: str, following: Label | None) -> bool:
    """As in "Attack dog: AC 7" or "Treasure Hunter", over a block, or "Swarm, 2 HD: AC 7"."""
    if label.field == "scores":
        return False
    if following and not gap:
        return True
    if (
        label.marked
        or len(label.text) < 4
        or not following
        or not re.fullmatch(r"(?:[^\W\d][^\d\n]{0,40})?(?:\(\d+\))?[\s:(]*", gap)
    ):
        return False
    listed = label.text.lower() in ("frequency", "alignment", "intelligence", "size") or following.field == "other"
    return gap.rstrip().endswith((":", "(")) or not listed


def _is_a_unit(label: Label, text: str) -> bool:
    """As in "It has 10 hp." or "worth 200 XP.", in the prose before a block."""
    counted = re.fullmatch(r"\d\s", text[max(label.start - 2, 0) : label.start]) and not label.marked
    ends_a_sentence = text[label.start + len(label.text) : label.end].startswith(".") and "." not in label.text
    return bool(counted) and ends_a_sentence


def _next_label(text: str, current: Label, taken: set[str]) -> tuple[Label | None, bool]:
    """The next label that is not an aside in brackets, and whether it opens a block in brackets of its own."""
    position = current.end
    while mark := _MARK.search(text, position):
        position = mark.start() + 1
        if mark["open"]:
            if (shut := closer(text, mark.start())) is not None:
                if inner := _block_within(text, position, shut):
                    return inner, True
                position = shut + 1
        elif (label := label_at(text, mark.start())) and not _is_value(label, current, text, taken):
            return label, False
    return None, False


def _is_value(label: Label, current: Label, text: str, taken: set[str]) -> bool:
    """In "TT D", "Save D 1" and "Treasure Type: Q; D in lair", what looks like a label is the value."""
    if current.marked and not label.marked and label.field in taken - {*REPEATABLE} and len(taken) > 2:
        between = text[current.end : label.start]
        if text[current.start - 1] == "\n" and len(between) < 100 and not re.search(r"[\n.:(]", between):
            return True
    a_unit = label.text in ("hp", "hit points") or (label.field == "hp" and text[label.end - 1] == "\t")
    if a_unit and current.field == "hd" and opens_a_line(text, current):
        in_columns = label.text == "hp" and _POINTS_IN_COLUMNS.match(text, current.end)
        return bool(in_columns or _A_UNIT.search(text, current.end, label.end)) and len(current.text) > 4
    if label.field == current.field and text[label.start - 4 : label.start] in (" to ", " or "):
        return True  # as in "AC 5 to AC 2"
    own_line = (text[label.start - 1] == "\n" and len(label.text) > 1) or label.field == "ac"
    return label.start == current.end and current.field != "scores" and not (label.marked or own_line)


def _block_within(text: str, start: int, end: int) -> Label | None:
    labels = list(labels_in(text, start, end))
    names = {label.field for label in labels}
    return labels[0] if names & ARMOUR and (names & DICE or len(names) > 2) else None


def _value_end(gap: str, label: Label, followed: bool) -> int:
    """Where a value gives way to prose, to a heading, or to the bracket that closes its block."""
    gap, whole = gap[: 2 * limits.FIELD_CHARACTERS], len(gap)
    # A value that runs up to a comma and the next label is all one, however it wraps.
    listed = followed and gap.rstrip()[-1:] in (",", ";") and whole == len(gap) and "\n#" not in gap
    if label.field == "other" and followed and re.fullmatch(r"[^\n]{1,100}[^.\n]\n", gap):
        return len(gap)  # such as "Speech: Rasping. Elvish"
    position = 0
    while stop := _STOP.search(gap, position):
        position = stop.end()
        if stop[0] in "([":
            position = (closer(gap, stop.start()) or stop.start()) + 1
        elif stop[0] == "\n":
            value, ahead = gap[: stop.start()], gap[position:].lstrip("\n")
            if gap[position : position + 1] == "\n":
                if not _resumes(value, ahead, label, followed):
                    return stop.start()
                position = len(gap) - len(ahead)
            elif not (listed or _wraps(value, ahead, label, followed)):
                return stop.start()
        elif label.field == "gear" and re.match(r" [\w ]{2,30}\(\d*d\d", gap[position:]):
            continue
        elif not listed and (stop[0] in ")]" or label.field != "special" or not followed):
            return stop.start()
    return len(gap)


def _resumes(value: str, ahead: str, label: Label, followed: bool) -> bool:
    """Whether a value carries on after a blank line, as text from a PDF may."""
    if label.field == "saves" and _NEXT_SAVE.match(ahead):
        return True
    broken = (
        _UNFINISHED.search(value[-8:].rstrip())
        or re.match(r"[a-z(\[+/×]", ahead)
        or (label.field != "scores" and not value.strip())
    )
    return (
        bool(broken) and followed and 0 < len(ahead) < 120 and (ahead.endswith("\n") or not _NEW_HEADING.match(ahead))
    )


def _wraps(value: str, ahead: str, label: Label, followed: bool) -> bool:
    """Whether the next line carries on this value."""
    line, more, _ = ahead.partition("\n")
    heads_a_block = not more and _NEW_HEADING.match(line) and not line[0].islower() and line[0] != "×"
    if not line or heads_a_block or _OTHER_FIELD.fullmatch(line):
        return False
    if (label.field == "hp" and re.fullmatch(r"[\d, ]+", line)) or (followed and not more and len(line) < 60):
        return True
    unfinished = bool(_UNFINISHED.search(value[-8:].rstrip()))
    return unfinished or bool(re.match(r"[a-z(\[+/×]|\d+[,;]|\d+d\d+(?![\d ]*[A-Z])", line) or _NEXT_SAVE.match(line))


def _carries_on(block: Block, rest: str, following: Label, in_rows: bool) -> bool:
    """Whether the next label belongs to this block, given the text between the last value and it."""
    lines = [line for line in (line.strip(" \t,;.•*-") for line in rest[:1000].split("\n")) if line]
    if not lines:
        return len(rest) < 1000 and (following.field != "other" or following.marked or "\n\n" not in rest)
    if block.whole and _NAMES_OF_COLUMNS.search(rest[-200:]):
        return False
    if lines == [")"] or lines == ["]"]:
        return following.field in _AFTERTHOUGHTS and "\n" not in rest
    unknown_fields = rest.endswith("\n") and all(_OTHER_FIELD.fullmatch(line) for line in lines)
    wrapped = not block.whole and len(lines) == 1 and "\n\n" not in rest and len(rest) < 60 and len(block.names) > 1
    # A caption or a running head may fall between two fields.
    run_on = following.field == "other" == block.fields[-1][0].field and not block.names & {"xp", "level"}
    if (
        run_on
        and rest.endswith("\n")
        and len(rest) < 200
        and not any(line.istitle() or line.isupper() for line in lines)
        and "." not in rest
    ):
        return True  # more of a field that is of no concern
    if in_rows and len(block.fields) > 1 and not holds_a_title(lines):
        block.unread += [line for line in lines if _OTHER_FIELD.fullmatch(line) or block.fields[-1][0].field != "other"]
        return True
    stray = following.field in _NEVER_FIRST and rest.endswith("\n") and len(lines) <= 3 and len(block.names) > 1
    stray = stray and all(len(line) < 70 for line in lines) and not re.search(r"[.:]\s*\n", rest.lstrip("."))
    if len(rest) < 1000 and (unknown_fields or stray or (wrapped and not _NEW_HEADING.match(rest.strip(" \n.")))):
        block.unread += lines
        return True
    return False

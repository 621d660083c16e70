"""The parts of a handout, written as plain markdown or as Homebrewery V3 with its pages broken in time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from textwrap import wrap

COLUMN_LINES, LINE_LETTERS = 52, 50
"""What a Homebrewery column is trusted to hold. It clips what overflows, so these err on the low side."""
_HEADING_LETTERS, _HEADING_LINES = {1: 40, 2: 20, 3: 26, 4: 34}, {1: 3.0, 2: 2.5, 3: 2.0, 4: 1.5}
_LONGEST_PART = COLUMN_LINES - 16
"""This leaves room for the title, and for headings above the part."""
_SYNTAX = re.compile(r"[*_|^{}\[\]<>&\\`$~#]|:(?=[:/a-z])|(?<=:):|(?<=www)\.|(?<=\w)@")


def escaped(text: str) -> str:
    """With entities, since Homebrewery finds its variables and colons before it looks at backslashes."""
    return _SYNTAX.sub(_entity, " ".join(text.split()))


def _entity(found: re.Match[str]) -> str:
    return {"&": "&amp;", "<": "&lt;", ">": "&gt;"}.get(found[0], f"&#{ord(found[0])};")


def _lines(text: str, letters: int = LINE_LETTERS) -> int:
    return len(wrap(text, letters)) or 1


@dataclass(frozen=True)
class Heading:
    level: int
    text: str

    @property
    def height(self) -> float:
        return _HEADING_LINES[self.level] * _lines(self.text, _HEADING_LETTERS[self.level])

    def written(self, brewed: bool) -> str:
        return f"{'#' * self.level} {escaped(self.text)}"


@dataclass(frozen=True)
class Paragraph:
    text: str
    """Words in backticks, as in a rule's explanation, are set in italics."""
    aside: bool = False

    @property
    def height(self) -> float:
        return _lines(self.text) + 0.5

    def written(self, brewed: bool) -> str:
        if self.aside:
            return f"*{escaped(self.text.replace('`', ''))}*"
        # At the start of a line, these would begin a list or a rule.
        text = re.sub(r"^[-+=:]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", _entity, escaped(self.text))
        return re.sub(r"&#96;(.+?)&#96;", r"*\1*", text)

    def halves(self) -> tuple["Paragraph", "Paragraph"]:
        lines = wrap(self.text, LINE_LETTERS)
        first, second = (" ".join(half) for half in (lines[: len(lines) // 2], lines[len(lines) // 2 :]))
        return replace(self, text=first), replace(self, text=second)


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    @property
    def height(self) -> float:
        rows = (self.header, *self.rows)
        widths = sorted(max(map(len, column)) + 2 for column in zip(*rows, strict=True))
        # The widest column takes the room that the others leave, and wraps.
        room = max(LINE_LETTERS - sum(widths[:-1]), LINE_LETTERS // len(widths))
        return 1 + 1.1 * sum(max(_lines(cell, room) for cell in row) for row in rows)

    def written(self, brewed: bool) -> str:
        header, *rows = (
            "|" + "|".join(f" {escaped(cell)} " if cell.strip() else " " for cell in row) + "|"
            for row in (self.header, *self.rows)
        )
        return "\n".join((header, "|" + ":--|" * len(self.header), *rows))

    def halves(self) -> tuple["Table", "Table"]:
        half = ceil(len(self.rows) / 2)
        return replace(self, rows=self.rows[:half]), replace(self, rows=self.rows[half:])


@dataclass(frozen=True)
class Box:
    """Labelled lines in a frame."""

    style: str
    """Homebrewery's name for the frame."""
    title: str
    rows: Sequence[tuple[str, str]]

    @property
    def height(self) -> float:
        lines = sum(_lines(f"{label} {value}", LINE_LETTERS - 4) for label, value in self.rows)
        return 3 + Heading(3, self.title).height + lines

    def written(self, brewed: bool) -> str:
        rows = [(escaped(label), escaped(value)) for label, value in self.rows]
        if not brewed:
            return "\n".join((f"### {escaped(self.title)}", "", *(f"- **{label}:** {value}" for label, value in rows)))
        title = f"{'#####' if self.style == 'note' else '###'} {escaped(self.title)}"
        return "\n".join(("{{" + self.style, title, *(f"**{label}** :: {value}" for label, value in rows), "}}"))

    def halves(self) -> tuple["Box", "Box"]:
        half = ceil(len(self.rows) / 2)
        return replace(self, rows=self.rows[:half]), replace(self, rows=self.rows[half:])


Part = Heading | Paragraph | Table | Box


def plain(title: str, parts: Iterable[Part]) -> str:
    return "\n\n".join(part.written(False) for part in (Heading(1, title), *parts)) + "\n"


def brewed(title: str, parts: Iterable[Part]) -> str:
    """In two columns a page. The title spans both columns of the first."""
    top = Heading(1, title)
    text, column, used = [top.written(True)], 0, top.height
    for run in _runs(piece for part in parts for piece in _fitted(part)):
        height = sum(part.height for part in run)
        if used + height > COLUMN_LINES:
            column += 1
            text.append("\\column" if column % 2 else "\\page")
            used = top.height if column == 1 else 0
        text += [part.written(True) for part in run]
        used += height
    return "\n\n".join(text) + "\n"


def _fitted(part: Part) -> Iterator[Part]:
    """Halved until each piece fits in a column."""
    single_row = isinstance(part, Table | Box) and len(part.rows) < 2
    if isinstance(part, Heading) or single_row or part.height <= _LONGEST_PART:
        yield part
    else:
        for half in part.halves():
            yield from _fitted(half)


def _runs(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """A heading stays with what follows it."""
    run: list[Part] = []
    for part in parts:
        run.append(part)
        if not isinstance(part, Heading):
            yield run
            run = []

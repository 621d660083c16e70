"""Tables whose labels and values do not come one pair to a line."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from grognard.importers.text.labels import is_a_label
from grognard.importers.typography import plain

_Numbered = tuple[int, str]
_FEWEST_ROWS = 4


def unpaired(lines: list[_Numbered]) -> Iterator[_Numbered]:
    """With a line for each pair, down one column and then the next. Other lines stay as they are."""
    for tabled, group in groupby(lines, lambda line: line[1].count("|") >= 3):
        table = list(group)
        rows = [(number, _cells(line)) for number, line in table if tabled and line.strip("|:- ")]
        if not all(sum(_is_a_label(cells, place) for _, cells in rows) >= 2 for place in (0, 2)):
            yield from table
            continue
        for place in range(0, max(len(cells) for _, cells in rows), 2):
            for number, cells in rows:
                if pair := ": ".join(cell.rstrip(":") for cell in cells[place : place + 2] if cell):
                    yield number, pair


def paired_off(lines: list[_Numbered]) -> Iterator[_Numbered]:
    """A PDF may give up a table one column at a time: all its labels, and then all its values."""
    waiting: list[_Numbered] = []
    lines = [(number, "" if line == "```" else line) for number, line in lines]  # converters fence each column
    for alone, group in groupby(lines, lambda line: len(line[1]) < 30 and is_a_label(line[1].strip())):
        run = list(group)
        filled = [place for place, (_, line) in enumerate(run) if line.strip()][: len(waiting)]
        if len(waiting) >= _FEWEST_ROWS and len(kinds := _kinds(run, len(waiting) + 1)) > 1:
            heads = [(waiting[0][0], ""), *((number, label.strip()) for number, label in waiting)]
            for (number, label), *cells in zip(heads, *kinds, strict=True):
                yield number, "\t".join((label, *(cell.strip() for _, cell in cells))).strip()
            waiting, run = [], run[run.index(kinds[-1][-1]) + 1 :]
        elif len(filled) == len(waiting) >= _FEWEST_ROWS:
            for (number, label), place in zip(waiting, filled, strict=True):
                yield number, f"{label.strip().rstrip(':')}: {run[place][1].strip()}"
            waiting, run = [], run[filled[-1] + 1 :]
        yield from waiting
        waiting = run if alone else []
        yield from () if alone else run
    yield from waiting


def _kinds(lines: list[_Numbered], height: int) -> list[list[_Numbered]]:
    """Columns that stood side by side, each now a paragraph of a name and its values."""
    paragraphs = (list(group) for filled, group in groupby(lines, lambda line: bool(line[1].strip())) if filled)
    return list(takewhile(lambda paragraph: len(paragraph) == height, paragraphs))


def _cells(line: str) -> list[str]:
    return [plain(cell) for cell in line.strip().removeprefix("|").split("|", 12)]


def _is_a_label(cells: list[str], place: int) -> bool:
    return is_a_label("".join(cells[place : place + 1]))

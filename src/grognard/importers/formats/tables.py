"""Bestiaries with a creature to a row: CSV with any separator and Markdown tables."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from grognard.errors import GrognardError
from grognard.importers import limits
from grognard.importers.formats.actions import routines_of
from grognard.importers.formats.keys import (
    SAVE,
    SCORE,
    add_modifiers,
    add_score,
    as_headed,
    field_of,
    fields_of,
    numbered_attacks,
    precedence,
    with_its_average,
    with_its_count,
)
from grognard.importers.formats.values import printed
from grognard.importers.reading import NOTHING, Entry, quoted
from grognard.importers.text.headings import heading_in
from grognard.importers.typography import plain

_SEPARATORS = ",;\t|"
LINES_ABOVE_A_HEADER = 30
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = "|".join(_MONTHS)
_DATE = re.compile(rf"(\d\d?)[-. ]+({_MONTH})(?:-\d+)?|({_MONTH})[-. ]+(\d\d?)|\d{{4}}-(\d\d)-(\d\d)", re.I)
_NUMBER = re.compile(r"[ -]*\d+\b")
_A_FIELD = re.compile(r"[^:]{1,30}: ?\d")
_WHOLE = re.compile(r"^(?:'|=\")? ?(-?\d+)[.,]00?\"? ?$")
_TOTAL = re.compile(r" ?(?:grand |sub)?(?:totals?|sum|average):? ?", re.I)
_BLOWS = re.compile(r"\d\d? (?:[x×] )?[^\W\d]{3}")
_TELLING = {"name", "ac", "aac", "hd", "hp", "level", "damage", "attacks"}
_UNUSED = (None, "other", "init")

_Row = tuple[int, Sequence[str] | str]
"""Its line, and its cells or else what is wrong with it."""


def is_header(cells: Sequence[str]) -> bool:
    # A block laid out as "AC<tab>5<tab>HD<tab>2" has numbers among its labels.
    if any(map(_NUMBER.match, cells)) or any(map(_A_FIELD.match, cells)):
        return False
    wanted = set(map(field_of, cells[: limits.COLUMNS])) & _TELLING
    return len(wanted) >= 2 and bool(wanted - {"damage", "attacks"})


def separator_of(text: str) -> str | None:
    """What divides the columns, if this is a table of creatures."""
    filled = (line[:10_000] for line in text[:100_000].splitlines() if line.strip(_SEPARATORS + ' "'))
    for line in islice(filled, LINES_ABOVE_A_HEADER):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            if is_header([cell.strip(' "') for cell in line.split(separator)]):
                return separator
    return None


def text_table(text: str, separator: str, notes: list[str]) -> Iterator[Entry]:
    return table_entries(_rows(text.split("\n"), separator), "", notes)


def _rows(lines: list[str], separator: str) -> Iterator[_Row]:
    place, width = 0, 0
    while place < len(lines):
        cells, taken = _row(lines[place : place + limits.LINES_IN_A_ROW], separator)
        # A quoted cell may hold line breaks, but a quote that is never closed must not swallow the rows below.
        if cells is None or any("\n" in cell and cell.count(separator) >= max(width - 1, 3) for cell in cells):
            yield place + 1, "a quotation mark is not closed, or a cell is too long."
            place += 1
        else:
            yield place + 1, cells
            place, width = place + taken, width or (len(cells) if is_header(cells) else 0)


def _row(lines: list[str], separator: str) -> tuple[list[str] | None, int]:
    """The first row, if it ends within these lines, and how many it takes."""
    reader = csv.reader(chain((line + "\n" for line in lines), "\n"), delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None, 0
    return cells if reader.line_num <= len(lines) else None, reader.line_num


def table_entries(rows: Iterable[_Row], place: str, notes: list[str]) -> Iterator[Entry]:
    header: list[str] = []
    columns: list[tuple[int, str]] = []
    above: deque[str] = deque(maxlen=LINES_ABOVE_A_HEADER)
    for line, cells in rows:
        where = f"{place} {line}" if place else ""
        if isinstance(cells, str):
            if header:
                yield Entry("", {}, line, where, fault=cells)
            continue
        filled = [cell for cell in cells if cell.strip(" \t\n-:\xa0")]
        if len(filled) == 1:
            above.append(plain(filled[0]))
        if filled and is_header(cells):
            header = [plain(cell) for cell in cells]
            columns = _columns(header, notes)
        elif header and filled and (len(filled) == 1 or _TOTAL.fullmatch(filled[0])):
            notes.append(f"{where or f'line {line}'}: took {quoted(filled[0])} for a caption, not a creature.")
        elif header and filled:
            entry = _entry(cells, header, columns, Entry("", {}, line, where))
            if above and all(field != "name" for _, field in columns):  # a table for one creature, under its name
                entry.heading = heading_in("\n".join(above) + "\n").text
                entry.warnings.append("name: taken from the text before the table.")
            above.clear()
            yield entry


def _columns(header: list[str], notes: list[str]) -> list[tuple[int, str]]:
    """The place and field of each column that is read, the fullest first where two are alike."""
    if any(header[limits.COLUMNS :]):
        raise GrognardError(f"the table has more than the limit of {limits.COLUMNS} columns.")
    fields = fields_of(header)
    only_bars = not header[0] and not header[-1] and None not in fields[1:-1]  # at the edges of a Markdown table
    if "name" not in fields and None in fields and not (only_bars and header[1]):
        place = next((place for place, field in enumerate(fields) if not field and header[place]), fields.index(None))
        fields[place] = "name"
        notes.append(f"No column is called Name; took the names from column {place + 1}, {quoted(header[place])}.")
    rest = numbered_attacks(dict(zip(header, header, strict=True)))
    if unused := [
        title for title, field in zip(header, fields, strict=True) if title and field in _UNUSED and title in rest
    ]:
        notes.append(f"These columns are not read: {', '.join(title[:30] for title in unused)}.")
    columns = [(place, field) for place, field in enumerate(fields) if field and field not in _UNUSED]
    return sorted(columns, key=lambda column: precedence(header[column[0]]))


def _entry(cells: Sequence[str], header: list[str], columns: list[tuple[int, str]], entry: Entry) -> Entry:
    values, saves = entry.values, dict[str, str]()
    cells = [_WHOLE.sub(r"\1", cell) for cell in cells]
    for place, field in columns:
        text = as_headed(header[place], plain(cells[place])) if place < len(cells) else ""
        text = _undated(field, re.sub(r"^'(?=[-+\d])|^=\"(.*)\"$", r"\1", text), entry)
        earlier = values.get(field)
        if field == SAVE:
            saves[header[place]] = text
        elif field == SCORE:
            add_score(values, header[place], text)
        elif not earlier:
            values[field] = "0" if field == "soak" and NOTHING.fullmatch(text) else text
        elif text and field in ("special", "level"):
            joined = sorted((earlier, text), key=str.isdigit)
            values[field] = (" " if field == "level" else "; ").join(joined)
        elif field == "hp" and (both := with_its_average(earlier, text)) != earlier:
            values[field] = both
        elif field == "attacks" and earlier.isdigit() and not text.isdigit() and text:
            values[field] = with_its_count(earlier, text)
        elif text not in ("", earlier) and header.count(header[place]) > 1:
            entry.warnings.append(f"{field}: left out {quoted(text)}, in a second column of the same name.")
    if isinstance(listed := numbered_attacks(dict(zip(header, cells, strict=False))).get("attack_routine"), list):
        values["attacks"] = routines_of(listed, entry)
    if not values.get("attacks") and not values.get("damage"):
        read = {place for place, _ in columns}
        _guess_attacks(
            [pair for place, pair in enumerate(zip(header, cells, strict=False)) if place not in read], entry
        )
    if any(saves.values()):
        values["saves"] = printed("saves", saves, entry.warnings)
    entry.heading, entry.prose, entry.labels = values.pop("name", ""), values.pop("notes", ""), header
    add_modifiers(entry)
    uncounted = re.search(r"(?<![x×\d])\d", entry.heading) and "hp" not in values and "hp" not in values.get("hd", "")
    values.setdefault("count", "1" if uncounted else "")
    if any(cell.strip() for cell in cells[len(header) :]):
        entry.fault = (
            f"has {len(cells)} cells under {len(header)} columns. Put quotes around any that holds the separator."
        )
    return entry


def _guess_attacks(unread: list[tuple[str, str]], entry: Entry) -> None:
    """Under headers that mean nothing to us, "2 claws" and the dice beside it still do."""
    for (title, attacks), (next_title, damage) in pairwise(unread):
        if not field_of(title) and _BLOWS.match(plain(attacks)) and re.match(r"\d*d\d|\d-\d", plain(damage)):
            entry.values |= {"attacks": plain(attacks), "damage": plain(damage)}
            entry.warnings.append(f"attacks: taken from the columns {quoted(title)} and {quoted(next_title)}.")
            return


def _undated(field: str, text: str, entry: Entry) -> str:
    """Spreadsheets take "1-1", "1/2" and "2-8" for dates."""
    found = _DATE.fullmatch(text)
    if not found or field in ("name", "notes"):
        return text
    low, high = sorted(
        int(part) if part.isdigit() else _MONTHS.index(part.lower()) + 1 for part in found.groups() if part
    )
    meant = {"damage": f"{low}-{high}", "hd": {(1, 1): "1-1", (1, 2): "1/2"}.get((low, high))}.get(field)
    if meant:
        entry.warnings.append(f"{field}: the spreadsheet made a date of it, {quoted(text)}; took {meant}.")
    else:
        entry.fault = f"{field}: the spreadsheet made a date of it, {quoted(text)}. Format the column as text."
    return meant or text

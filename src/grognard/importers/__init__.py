"""Reads creatures from stat blocks, spreadsheets, Foundry VTT actors and Obsidian notes.

Each format is brought to entries, which hold the text of each field as printed. `creature` reads those.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from os import PathLike, fspath
from pathlib import Path

from grognard.errors import GrognardError
from grognard.importers import limits
from grognard.importers.fields.creature import read_creature
from grognard.importers.fields.dialects import DIALECTS, dialects_of, game_named, named_dialect
from grognard.importers.fields.ledger import find_gaps
from grognard.importers.fields.naming import name_after_file
from grognard.importers.fields.stock import read_altered
from grognard.importers.formats import data_files, documents, foundry, obsidian, pairs, tables, workbooks
from grognard.importers.formats.vault import Vault
from grognard.importers.reading import Entry, File, Reading, Readings
from grognard.importers.text.blocks import stat_blocks
from grognard.importers.text.columns import barred_columns
from grognard.importers.typography import one_line
from grognard.importers.writing import to_toml
from grognard.scenario.files import decode, read_bytes, within

__all__ = ["DIALECTS", "Reading", "Readings", "read_data", "read_file", "read_files", "read_text", "to_toml"]

_ZIP, _OLD_EXCEL, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"


def read_text(text: str, dialect: str | None = None) -> Readings:
    """The creatures in a paste. A `dialect` overrides the style that each block seems to be in."""
    return _read_text(text, dialect, Vault())


def _read_text(text: str, dialect: str | None, vault: Vault, file: str = "") -> Readings:
    dialect = named_dialect(dialect)
    if len(text) > limits.FILE_BYTES:
        raise GrognardError(f"the text is longer than the limit of {limits.FILE_BYTES:,} characters.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    text = _unfenced(text)
    notes: list[str] = []
    entries: Iterable[Entry]
    if foundry.is_json(text):
        entries = foundry.actors(text, notes)
    elif obsidian.is_note(text):
        entries = obsidian.stat_notes(text, vault)
    elif listed := data_files.keyed_entries(text) or pairs.paired_entries(text, notes):
        entries = listed
    elif documents.has_tables(text):
        entries = documents.document(text, notes)
    elif separator := tables.separator_of(text):
        entries = tables.text_table(text, separator, notes)
    else:
        entries = stat_blocks(text, notes)
    return _read(entries, dialect, notes, file, game_named(text))


def _unfenced(text: str) -> str:
    """Data may be in a code block, as copied from a chat, and under a heading."""
    fenced = re.fullmatch(r"((?:#.*\n+)*)```(jsonl?|ndjson|csv|tsv|ya?ml)?(\n[^`]*)```", text.rstrip())
    return "\n" * fenced[1].count("\n") + fenced[3] if fenced and (not fenced[1] or fenced[2] == "json") else text


def read_data(data: bytes, dialect: str | None = None) -> Readings:
    """The creatures in the bytes of a file, which may also be an xlsx workbook."""
    return _read_data(data, dialect, Vault())


def _read_data(data: bytes, dialect: str | None, vault: Vault, file: str = "") -> Readings:
    if len(data) > limits.FILE_BYTES:
        raise GrognardError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    if data.startswith(_OLD_EXCEL):
        raise GrognardError("this is an old Office file. Save it as xlsx or CSV.")
    if data.startswith(_PDF):
        raise GrognardError("this is a PDF. Copy the stat blocks out of it, and read that text.")
    if not data.startswith(_ZIP):
        return _read_text(decode(data), dialect, vault, file)
    dialect, notes = named_dialect(dialect), list[str]()
    return _read(workbooks.workbook(data, notes), dialect, notes)


def read_file(path: str | PathLike[str], dialect: str | None = None) -> Readings:
    """The creatures in a file of any of the formats. Its problems and notes begin with its name."""
    return _read_file(_on_disk(path), named_dialect(dialect), Vault())


def read_files(paths: Sequence[str | PathLike[str]], dialect: str | None = None) -> list[Readings]:
    """Obsidian notes among them may build on one another. A file that cannot be read is one more problem."""
    return list(read_together([_on_disk(path) for path in paths], dialect))


def read_together(files: Sequence[File], dialect: str | None) -> Iterator[Readings]:
    """As `read_files`, for files that need not be on disk."""
    dialect, vault = named_dialect(dialect), Vault()
    for file in files:
        with suppress(GrognardError):  # it is reported below
            if file.name.lower().endswith(".md") and len(files) > 1:
                text = decode(file.content()).replace("\r\n", "\n")
                for keys in obsidian.definitions(text) if obsidian.is_note(text) else ():
                    vault.add(keys)
    for file in files:
        try:
            yield _read_file(file, dialect, vault)
        except GrognardError as error:
            yield Readings(problems=(str(error),))


def _on_disk(path: str | PathLike[str]) -> File:
    return File(fspath(path), lambda: read_bytes(Path(path), limits.FILE_BYTES))


def _read_file(file: File, dialect: str | None, vault: Vault) -> Readings:
    with within(file.name):
        found = _read_data(file.content(), dialect, vault, Path(file.name).stem)
    problems, notes = (tuple(f"{file.name}: {line}" for line in lines) for lines in (found.problems, found.notes))
    return Readings(found.creatures, problems, notes)


def _read(
    found: Iterable[Entry], dialect: str | None, notes: list[str], file: str = "", game: str | None = None
) -> Readings:
    entries = list(islice(chain.from_iterable(map(barred_columns, found)), limits.CREATURES + 1))
    if len(entries) > limits.CREATURES:
        raise GrognardError(f"there are more creatures than the limit of {limits.CREATURES:,}.")
    if not entries:
        raise GrognardError(
            "no creature was found. A stat block needs ac and hd, as in 'Orc: AC 6, HD 1, Dmg 1d6', "
            "and a table needs a header row with Name, AC and HD."
        )
    if file and len(entries) == 1:
        name_after_file(entries[0], file)
    find_gaps(entries)
    creatures, problems = [], []
    for entry, style in zip(entries, dialects_of(entries, dialect, game), strict=True):
        try:
            creatures.append((read_altered if entry.stock else read_creature)(entry, style))
        except GrognardError as error:
            name = f" ({one_line(entry.heading)[:40]})" if entry.heading else ""
            problems.append(f"{entry.place or f'line {entry.line}'}{name}: {error}")
    return Readings(tuple(creatures), tuple(problems), tuple(dict.fromkeys(notes)))

"""Notes for Obsidian's Fantasy Statblocks, whose YAML is in a `statblock` code block or in the front matter."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grognard.errors import GrognardError
from grognard.importers import limits
from grognard.importers.formats.keys import field_of
from grognard.importers.formats.records import record_entry
from grognard.importers.formats.values import Record, text_of
from grognard.importers.formats.vault import Vault
from grognard.importers.formats.yaml_text import load_yaml
from grognard.importers.reading import Entry

_FENCE = re.compile(r"^([> ]{0,12})(?:`{3,9}|~{3,9}) ?statblock *\n", re.MULTILINE)
_FENCE_END = re.compile(r"^[> ]{0,12}(?:```|~~~)", re.MULTILINE)
_SHOWN = re.compile(r"^[> ]{0,12}(?:monster|creature): *(.{1,100})$", re.MULTILINE)
_LINK = re.compile(r"\[\[([^\[\]|#:,\n\"']{1,100})(?:[#|][^\[\]\n]{1,200})?\]\](?= *[^\s\],])")
"""With more text after it, which the plugin allows and YAML does not."""
_COMMENT = re.compile(r"^ *%%(?:[^%]|%(?!%))*%% *$", re.MULTILINE)
"""Obsidian's own kind."""
_FRONT = re.compile(r"\s{0,9}--- *\n(.*?)^--- *$", re.MULTILINE | re.DOTALL)


def is_note(text: str) -> bool:
    front = _FRONT.match(text[: limits.NOTE_CHARACTERS])
    return bool(_FENCE.search(text) or (front and re.search(r"^statblock: *[\"']?true", front[1], re.MULTILINE)))


def stat_notes(text: str, vault: Vault | None = None) -> Iterator[Entry]:
    """The `vault` holds any other notes that these may build on."""
    vault = vault or Vault()
    blocks = list(_blocks(text))
    for _, keys in blocks:
        if isinstance(keys, dict):
            vault.add(keys)
    for line, keys in blocks:
        if not (line == 0 and any(_shows(other, keys) for _, other in blocks[1:])):
            yield _entry(keys, vault, max(line, 1))


def definitions(text: str) -> list[Record]:
    return [keys for _, keys in _blocks(text) if isinstance(keys, dict)]


def _blocks(text: str) -> Iterator[tuple[int, Record | str]]:
    """The keys of each, or what is wrong with it. Front matter that defines a creature comes first, as line 0."""
    if front := _FRONT.match(text[: limits.NOTE_CHARACTERS]):
        keys = _loaded(front[1])
        if isinstance(keys, dict) and "name" not in keys and (shown := _SHOWN.search(text, front.end())):
            keys["name"] = shown[1].strip("\"' ")  # it is named after its file, which the block shows
        if not _FENCE.search(text) or (isinstance(keys, dict) and {"ac", "hp", "hd"} & set(map(field_of, keys))):
            yield 0, keys
    position, line = 0, 1
    while fence := _FENCE.search(text, position):
        end = _FENCE_END.search(text, fence.end())
        line += text.count("\n", position, fence.start())
        body = text[fence.end() : end.start() if end else len(text)]
        yield line, _loaded(re.sub(r"(?m)^> ?", "", body) if ">" in fence[1] else body)
        position = end.end() if end else len(text)
        line += text.count("\n", fence.start(), position)


def _shows(block: Record | str, front: Record | str) -> bool:
    """The block displays the creature of the front matter, which is then not a second one."""
    if isinstance(block, str) or isinstance(front, str):
        return False
    names = {text_of(block.get(key)).lower() for key in ("monster", "creature", "name") if key in block}
    return text_of(front.get("name")).lower() in names


def _loaded(text: str) -> Record | str:
    try:
        return _load(text)
    except GrognardError as error:
        return str(error)


def _load(text: str) -> Record:
    """With its keys in lower case."""
    if len(text) > limits.NOTE_CHARACTERS:
        raise GrognardError(f"the block is longer than the limit of {limits.NOTE_CHARACTERS:,} characters.")
    text = _LINK.sub(r"\1", _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text))
    loaded, *others = [document for document in load_yaml(text) if document] or [None]
    if others:
        raise GrognardError("a line of dashes divides the block. Give each creature a block of its own.")
    if not isinstance(loaded, dict):
        raise GrognardError("the block holds no keys, such as name and ac.")
    return {str(key).lower(): value for key, value in loaded.items()}


def _entry(keys: Record | str, vault: Vault, line: int) -> Entry:
    if isinstance(keys, str):
        return Entry("", {}, line, fault=keys)
    try:
        resolved = vault.resolve(keys)
    except GrognardError as error:
        return Entry(text_of(keys.get("name")), {}, line, fault=str(error))
    return replace(record_entry(resolved.keys, line), stock=resolved.stock or "")

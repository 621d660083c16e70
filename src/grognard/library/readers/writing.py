"""Writes creatures as TOML that a scenario can hold."""

import json
from collections.abc import Iterable
from typing import Any

from grognard.library.readers.reading import Reading


def to_toml(readings: Iterable[Reading], side: str = "Monsters") -> str:
    """One side with a fighter for each creature. Its warnings stand above it as comments."""
    lines = ["[[side]]", f"name = {_value(side)}"]
    for reading in readings:
        lines += ["", *(f"# {warning}" for warning in reading.warnings), "[[side.fighter]]"]
        lines += [f"{key} = {_value(value)}" for key, value in reading.fields.items()]
    return "\n".join(lines) + "\n"


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list | tuple):
        if len(value) > 1 and isinstance(value[0], dict):
            return "[\n" + "".join(f"  {_value(inner)},\n" for inner in value) + "]"
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)  # TOML spells text, numbers and truth as JSON does

"""What was understood of a stat block."""

from dataclasses import dataclass
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from grognard.library.readers import DIALECTS, Reading
from grognard.results.display import Result, heading

_FIRST_LINE = {"ac": "AC", "hd": "HD", "hp": "hp", "thac0": "THAC0", "morale": "morale"}
_SHOWN_APART = ("name", "count", "attacks", "saves", "unmodelled", *_FIRST_LINE)


@dataclass(frozen=True)
class CreatureRead(Result):
    reading: Reading

    def to_dict(self) -> dict[str, Any]:
        return self.reading.to_dict()

    def __rich__(self) -> RenderableType:
        fields, shown = self.reading.fields, self.to_dict()
        title = heading(f"{shown['count']} × {shown['name']}" if shown["count"] > 1 else shown["name"])
        title.append(f"  read as {DIALECTS[self.reading.dialect]}", style="not bold dim")
        rows = {
            "Numbers": "; ".join(f"{label} {_plain(shown[key])}" for key, label in _FIRST_LINE.items()),
            "Attacks": "; ".join(map(_attack, fields["attacks"])) or "none",
            "Saves": _plain(fields.get("saves", "by hit dice")),
            "Also": "; ".join(
                key.replace("_", " ") + ("" if value is True else f" {_plain(value)}")
                for key, value in fields.items()
                if key not in _SHOWN_APART
            ),
        }
        table = Table.grid(padding=(0, 1))
        table.add_column(style="dim", no_wrap=True, min_width=9, justify="right")
        table.add_column(overflow="fold")
        for label, text in rows.items():
            if text:
                table.add_row(label, Text(text))
        for warning in self.reading.warnings:
            table.add_row("Check", Text(warning, style="yellow"))
        return Group(title, table)


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {inner}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "none" if value is None else str(value)


def _attack(attack: dict[str, Any]) -> str:
    harm = " + ".join(filter(None, (attack.get("damage"), *attack.get("effects", ()))))
    return (f"{attack['count']} × " if "count" in attack else "") + f"{attack['name']} ({harm})"

"""Which lines of a log the players may read."""

import re

from grognard.table.model import Fight, Told


def gives_away(fight: Fight, line: Told) -> bool:
    """Whether a line concerns or names a hidden fighter."""
    hidden = [member for member in fight.members if member.hidden]
    return any(
        member.id in line.about or re.search(rf"(?<!\w){re.escape(member.name)}(?!\w)", line.text) for member in hidden
    )


def for_players(fight: Fight, lines: list[tuple[int, Told]]) -> list[tuple[int, Told]]:
    """With nothing but the text and the round of each line that is left."""
    return [
        (entry, Told(text=line.text, round=line.round))
        for entry, line in lines
        if line.text and not line.secret and not gives_away(fight, line)
    ]

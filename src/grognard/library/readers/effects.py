"""The words for what a hit carries besides damage."""

import re

_EFFECTS = {
    "paralysis": re.compile(r"paraly[sz]", re.I),
    "petrification": re.compile(r"petrif|to stone|stoning", re.I),
    "level-drain": re.compile(r"(?:energy|level|life)[ -]drain|drains? (?:\w+ )?(?:levels?|energy)|^drain$", re.I),
    "poison": re.compile(r"poison|venom", re.I),
}
ELEMENTS = {"fire": "fire|flam|heat", "cold": "cold|frost", "acid": "acid", "lightning": "lightning|electric"}
_DEFENCE = re.compile(r"immun|unaffected|not affected|resist|half damage|vulnerab|fear|bonus|\+\d vs", re.I)


def effect_of(text: str) -> str | None:
    """The effect of a hit that these words stand for."""
    if _DEFENCE.search(text) or re.search(r"unable|breath|\bgas\b|cloud", text, re.I):
        return None
    return next((effect for effect, pattern in _EFFECTS.items() if pattern.search(text)), None)

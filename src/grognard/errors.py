"""The errors that Grognard raises for a user to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class GrognardError(ValueError):
    """Bad input. The message names the cause and, where it can, the fix."""


class RuleError(GrognardError):
    """A rule broke its contract with the engine, so no result can be trusted."""

    def __init__(self, rule: str, fault: str) -> None:
        super().__init__(rule, fault)
        self.rule = rule

    def __str__(self) -> str:
        return "The rule '{}' {}".format(*self.args)


def suggest(word: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown X": the nearest names, or a short list of all."""
    names = sorted(set(known))
    if near := get_close_matches(word.lower()[:60], names, n=2, cutoff=0.55):
        return "Did you mean " + " or ".join(f"'{name}'" for name in near) + "?"
    if not names:
        return "There are none."
    return "Choose from: " + ", ".join(names[:20]) + (", ..." if len(names) > 20 else ".")

"""What the public functions do alike with their arguments."""

from collections.abc import Iterable
from typing import TypeVar

from grognard.errors import GrognardError

_Item = TypeVar("_Item")


def several(given: str | Iterable[_Item]) -> list[str | _Item]:
    """A lone string stands for a list of one, not for its letters."""
    return [given] if isinstance(given, str) else list(given)


def refuse_idle(with_options: Iterable[str], in_use: Iterable[str]) -> None:
    """Each rule that has an option set must be on in at least one of the fights."""
    if idle := set(with_options).difference(in_use):
        raise GrognardError(f"An option is set for '{min(idle)}', but that rule is not on. Add it to the rules.")

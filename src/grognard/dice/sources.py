"""Where rolls come from: a seed, a script, or a subclass that asks a person."""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence

from grognard.dice.expression import Dice, as_dice
from grognard.dice.rolling import Roll
from grognard.errors import GrognardError


def fresh_seed() -> int:
    """A seed short enough to type in again."""
    return random.SystemRandom().randrange(1_000_000)


class DiceSource(ABC):
    @abstractmethod
    def throw(self, die: str, faces: Sequence[int], why: str, who: str) -> int:
        """One of `faces`, for a die such as "d20" that `who` rolls for the purpose `why`."""

    def roll(self, dice: Dice | str, why: str = "", who: str = "") -> Roll:
        return as_dice(dice).roll(lambda die, faces: self.throw(die, faces, why, who))


class SeededDice(DiceSource):
    """Random dice. The same seed gives the same rolls."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = fresh_seed() if seed is None else seed
        self._random = random.Random(self.seed)

    def throw(self, die: str, faces: Sequence[int], why: str, who: str) -> int:
        # Of Python's methods, only random() promises the same stream in every version.
        return faces[int(self._random.random() * len(faces))]


class ScriptedDice(DiceSource):
    """Dice that show the given faces in order. Once those run out, `then` rolls, if there is one."""

    def __init__(self, faces: Iterable[int], then: DiceSource | None = None) -> None:
        self._script = deque(faces)
        self._then = then
        self.thrown = 0

    @property
    def unused(self) -> tuple[int, ...]:
        return tuple(self._script)

    def throw(self, die: str, faces: Sequence[int], why: str, who: str) -> int:
        self.thrown += 1
        if not self._script and self._then:
            return self._then.throw(die, faces, why, who)
        wanted = f"a {die}" + (f" for {why}" if why else "") + (f" ({who})" if who else "")
        if not self._script:
            raise GrognardError(f"The scripted dice ran out: roll {self.thrown} is {wanted}.")
        if self._script[0] not in faces:
            raise GrognardError(f"Scripted roll {self.thrown} is {wanted}, which cannot show {self._script[0]}.")
        return self._script.popleft()

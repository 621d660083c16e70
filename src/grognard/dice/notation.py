"""Reads dice notation as people type it."""

import re
from collections.abc import Callable, Sequence
from typing import NoReturn

from grognard import limits
from grognard.dice.terms import COMPARISONS, Operation, Pool, Term, Tweak, bounds, explodes
from grognard.errors import GrognardError

_TYPOGRAPHY = str.maketrans(dict.fromkeys("−–—\u2010\u2011", "-") | {"×": "*", "÷": "/", "≤": "<=", "≥": ">="})
_TOKEN = re.compile(r"[0-9]+|min|max|k[hl]?|d[hl]?|r[or]|[<>]=?|\S")
_RANGE = re.compile(r"([0-9]+) ?- ?([0-9]+)")
_STANDARD_DICE = (3, 4, 6, 8, 10, 12, 20, 100)
_NAMED_DICE: dict[str, Sequence[int]] = {
    "%": range(1, 101),
    "f": (-1, 0, 1),
    "66": tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)),
}


def parse(text: str) -> tuple[Term, str]:
    """The term that `text` stands for, and how it was read."""
    if len(text) > limits.DICE_TEXT:
        raise GrognardError(
            f"The dice '{text[:20]}...' are too long: the limit is {limits.DICE_TEXT} characters, "
            f"with parentheses {limits.DICE_NESTING} deep."
        )
    plain = " ".join(text.lower().translate(_TYPOGRAPHY).split())
    if (ends := _RANGE.fullmatch(plain)) and int(ends[1]) < int(ends[2]):
        plain = _range_as_dice(int(ends[1]), int(ends[2]))
    tokens = ["*" if token == "x" else token for token in _TOKEN.findall(plain)]
    return _Parser(text, tokens).whole(), "".join(tokens).replace("df", "dF")


def _range_as_dice(low: int, high: int) -> str:
    if low and high % low == 0 and high // low in _STANDARD_DICE:
        return f"{low}d{high // low}"
    sides = high - low + 1
    die = "1d6*11-1d11+1" if sides == 66 else f"1d{sides}"  # d66 would be tens and units
    return die + (f"{low - 1:+}" if low != 1 else "")


class _Parser:
    """Recursive descent, from the loosest binding to the tightest."""

    def __init__(self, text: str, tokens: list[str]) -> None:
        self.text = text
        self.ahead = tokens[::-1]
        self.depth = 0

    def whole(self) -> Term:
        term = self.comparison()
        if self.ahead:
            self.expected("+, -, * or /")
        return term

    def comparison(self) -> Term:
        term = self.sum()
        if symbol := self.take(*COMPARISONS):
            return self.operation(symbol, term, self.sum())
        return term

    def sum(self) -> Term:
        return self.chain(self.product, "+", "-")

    def product(self) -> Term:
        return self.chain(self.signed, "*", "/")

    def chain(self, operand: Callable[[], Term], *symbols: str) -> Term:
        term = operand()
        while symbol := self.take(*symbols):
            term = self.operation(symbol, term, operand())
        return term

    def signed(self) -> Term:
        sign = self.take("+", "-")
        term = 1 if self.ahead[-1:] == ["d"] else self.atom()
        if self.take("d"):
            term = self.pool(term)
        return self.operation("-", 0, term) if sign == "-" else term

    def atom(self) -> Term:
        function = self.take("min", "max")
        if not self.take("("):
            return self.expected("(") if function else self.number()
        self.depth += 1
        if self.depth > limits.DICE_NESTING:
            self.refuse(f"parentheses may be nested at most {limits.DICE_NESTING} deep")
        term = self.comparison()
        while function and self.take(","):
            term = self.operation(function, term, self.comparison())
        if not self.take(")"):
            self.expected(")")
        self.depth -= 1
        return term

    def pool(self, count: Term) -> Pool:
        fewest, most = bounds(count)
        if fewest < 0 or most > limits.DICE_IN_A_POOL or explodes(count):
            self.refuse(f"the number of dice must be from 0 to {limits.DICE_IN_A_POOL:,}")
        name = self.take(*_NAMED_DICE) or str(self.number("the number of sides"))
        if name not in _NAMED_DICE and not 1 <= int(name) <= limits.DICE_SIDES:
            self.refuse(f"a die must have from 1 to {limits.DICE_SIDES:,} sides")
        faces = _NAMED_DICE.get(name) or range(1, int(name) + 1)
        tweaks, shown = self.tweaks(faces)
        keeps = []
        while kind := self.take("kh", "kl", "k", "dh", "dl"):
            keeps.append(("kh" if kind == "k" else kind, self.number() if self.at_number() else 1))
        if self.take("ro", "rr", "!", "min", "max"):
            self.refuse("put rerolls, ! and min or max before keeping or dropping, as in 4d6ro1kh3")
        return Pool(count, f"d{name.upper()}", faces, tweaks, tuple(keeps), min(shown), max(shown))

    def tweaks(self, shown: Sequence[int]) -> tuple[tuple[Tweak, ...], Sequence[int]]:
        """What is done to each die, and the faces that it can then show."""
        tweaks: list[Tweak] = []
        while kind := self.take("ro", "rr", "!", "min", "max"):
            if kind in ("min", "max"):
                tweak = Tweak(kind, self.face())
                shown = [tweak.clamp(face) for face in shown]
            else:
                if any(earlier.kind == "!" for earlier in tweaks):
                    self.refuse("a die explodes once, after its rerolls, as in d6ro1!")
                comparison = self.take(*COMPARISONS)
                on_top = kind == "!" and not comparison and not self.at_number()
                tweak = Tweak(kind, max(shown) if on_top else self.face(), comparison or "=")
                settled = [face for face in shown if not tweak.matches(face)]
                if kind != "ro" and not settled:
                    self.refuse("every face would be rolled again, so the roll would never end")
                shown = settled if kind == "rr" else shown
            tweaks.append(tweak)
        return tuple(tweaks), shown

    def operation(self, symbol: str, left: Term, right: Term) -> Operation:
        least, most = bounds(right)
        if symbol == "/" and (least <= 0 <= most or (least < 0 and explodes(right))):
            self.refuse("it could divide by zero")
        term = Operation(symbol, left, right)
        if max(map(abs, bounds(term))) > limits.DICE_NUMBER:
            self.refuse(f"results may be at most {limits.DICE_NUMBER:,}")
        return term

    def face(self) -> int:
        return -self.number() if self.take("-") else self.number()

    def number(self, wanted: str = "a number or a die such as d6") -> int:
        if not self.at_number():
            self.expected(wanted)
        if (number := int(self.ahead.pop())) > limits.DICE_NUMBER:
            self.refuse(f"numbers may be at most {limits.DICE_NUMBER:,}")
        return number

    def at_number(self) -> bool:
        return bool(self.ahead) and self.ahead[-1][0] in "0123456789"

    def take(self, *tokens: str) -> str:
        return self.ahead.pop() if self.ahead and self.ahead[-1] in tokens else ""

    def expected(self, wanted: str) -> NoReturn:
        found = f"'{''.join(reversed(self.ahead))}'" if self.ahead else "nothing"
        self.refuse(f"expected {wanted} but found {found}")

    def refuse(self, reason: str) -> NoReturn:
        raise GrognardError(f"Cannot read the dice '{self.text}': {reason}.")

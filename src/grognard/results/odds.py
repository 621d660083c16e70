"""Who wins, who dies and how long it takes. Each `error` is a 95% half-width, and 0 when exact."""

from dataclasses import asdict, dataclass
from math import hypot
from typing import Any, Literal

from rich.console import Group, RenderableType
from rich.text import Text

from grognard.library.assumptions import Assumptions
from grognard.results.display import Result, amount, chart, grid, heading, percent, small_print


@dataclass(frozen=True)
class FighterOdds:
    name: str
    death: float
    death_error: float
    out: float
    """The chance of ending out of the fight by any cause, death included."""
    out_error: float


@dataclass(frozen=True)
class SideOdds:
    name: str
    win: float
    win_error: float
    any_death: float
    any_death_error: float
    mean_deaths: float
    mean_deaths_error: float
    fighters: tuple[FighterOdds, ...]


@dataclass(frozen=True)
class Rounds:
    mean: float
    error: float
    distribution: dict[int, float]


@dataclass(frozen=True)
class Odds(Result):
    title: str
    rules: str
    method: Literal["exact", "sampled"]
    fights: int
    """0 when exact."""
    seed: int | None
    """None when exact."""
    error: float
    """Of the least certain side's `win`."""
    draw: float
    draw_error: float
    attacks: float
    """Mean attack rolls in a fight."""
    attacks_error: float
    rounds: Rounds
    sides: tuple[SideOdds, ...]
    notes: tuple[str, ...]
    """Why the method is not the one asked for, if it is not."""
    interrupted: bool
    assumptions: Assumptions

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __rich__(self) -> RenderableType:
        rows = [
            (
                side.name,
                percent(side.win, side.win_error),
                percent(side.any_death, side.any_death_error),
                amount(side.mean_deaths, side.mean_deaths_error),
            )
            for side in self.sides
        ]
        if self.draw:
            rows.append(("Draw", percent(self.draw, self.draw_error), "", ""))
        parts: list[RenderableType] = [
            heading(f"{self.title}, under {self.rules}"),
            Text(_method(self) + "\n"),
        ]
        parts.append(grid(("", "wins", "someone dies", "mean deaths"), rows))
        if len(self.sides) < len(fighters := _fighters(self)) <= _FIGHTERS_LISTED:
            risks = [
                (one.name, percent(one.death, one.death_error), percent(one.out, one.out_error)) for one in fighters
            ]
            parts += [Text(), grid(("", "dies", "out of the fight"), risks)]
        rounds, attacks = (
            amount(self.rounds.mean, self.rounds.error),
            amount(self.attacks, self.attacks_error),
        )
        parts.append(Text(f"\nOn average it takes {rounds} rounds and {attacks} attack rolls."))
        parts.append(chart("rounds", self.rounds.distribution, exact=not self.fights))
        if self.fights:
            parts.append(Text(f"Each chance in the chart is within ±{98 / self.fights**0.5:.2g} points.", "dim"))
        return Group(*parts, small_print(self.assumptions))


@dataclass(frozen=True)
class Comparison(Result):
    """The same fight under several rulesets. Changes are measured from the first."""

    results: tuple[Odds, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"results": [odds.to_dict() for odds in self.results]}

    def __rich__(self) -> RenderableType:
        figures = [_figures(odds) for odds in self.results]
        rows = []
        for row in zip(*figures, strict=True):
            label, show = row[0][0], percent if row[0][3] else amount
            if label != "Draw" or any(value for _, value, _, _ in row):
                rows.append(
                    [
                        label,
                        show(*row[0][1:3]),
                        *(f"{show(*cell[1:3])}\n{_change(row[0], cell)}" for cell in row[1:]),
                    ]
                )
        table = grid(("", *(odds.rules.replace("+", " + ") for odds in self.results)), rows)
        methods = Text("\n" + "\n".join(f"{odds.rules}: {_method(odds)}" for odds in self.results))
        return Group(
            heading(self.results[0].title),
            table,
            methods,
            small_print(*(o.assumptions for o in self.results)),
        )


_FIGHTERS_LISTED = 16
_Figure = tuple[str, float, float, bool]
"""A label, a value, its error, and whether it is a chance."""


def _fighters(odds: Odds) -> list[FighterOdds]:
    return [fighter for side in odds.sides for fighter in side.fighters]


def _method(odds: Odds) -> str:
    sampled = f"Sampled from {odds.fights:,} fights with seed {odds.seed}; ± is a 95% margin."
    return " ".join((sampled if odds.fights else "Exact.", *odds.notes))


def _figures(odds: Odds) -> list[_Figure]:
    return [
        *((f"Won by {side.name}", side.win, side.win_error, True) for side in odds.sides),
        ("Draw", odds.draw, odds.draw_error, True),
        *((f"{side.name}: someone dies", side.any_death, side.any_death_error, True) for side in odds.sides),
        *(
            (f"{side.name}: mean deaths", side.mean_deaths, side.mean_deaths_error, False)
            for side in odds.sides
            if len(side.fighters) > 1
        ),
        ("Rounds", odds.rounds.mean, odds.rounds.error, False),
        ("Attack rolls", odds.attacks, odds.attacks_error, False),
    ]


def _change(before: _Figure, after: _Figure) -> str:
    change, error = after[1] - before[1], hypot(before[2], after[2])
    # A table holds many differences, and one in twenty would pass a single margin by luck.
    if abs(change) <= max(2 * error, 1e-9):
        return "no clear change" if error else "no change"
    size = percent(abs(change), error).replace("%", "") if before[3] else amount(abs(change), error)
    return f"{'up' if change > 0 else 'down'} {size}"

"""What a ruleset costs at the table: the dice picked up, and the numbers that the referee keeps."""

from dataclasses import dataclass
from math import sqrt

from scipy.special import stdtrit

from grognard.dice import SeededDice
from grognard.engine import Battle, Status
from grognard.engine.layout import get
from grognard.engine.play import Play
from grognard.lab.estimate import Estimate
from grognard.lab.trial import Trial

_TURNS = 2_000
"""Played fights are slow, so they stop after about this many turns, and so does any one of them."""
_FEWEST_FIGHTS, _MOST_FIGHTS = 4, 200


@dataclass(frozen=True)
class Cost:
    dice_per_round: Estimate
    """Every die that a rule rolls, hit points and initiative included, but not the choice of a random target."""
    dice_per_fight: Estimate
    counters_per_round: Estimate
    """How many counters end a round different from how they began it. Always sampled, from played fights."""
    counters: tuple[str, ...]
    """The kinds of counter that changed in those fights."""
    fights_played: int


@dataclass(frozen=True)
class Rehearsal:
    """A fight played through with the rules themselves, as at the table."""

    seed: int
    finished: bool
    winner: int | None
    rounds: int
    deaths: int
    """On the first side."""
    counters_changed: int
    columns_used: frozenset[int]


def rehearse(battle: Battle, seed: int) -> tuple[Rehearsal, ...]:
    """As many fights as take a moment. `grognard fight` repeats each from its own seed."""
    cells = [
        (column, holder)
        for counter, column in battle.columns.items()
        for holder in range(battle.size)
        if counter.label and get(battle.plan, counter.scope, holder) == holder
    ]
    rehearsals: list[Rehearsal] = []
    turns = 0
    while len(rehearsals) < _FEWEST_FIGHTS or (turns < _TURNS and len(rehearsals) < _MOST_FIGHTS):
        rehearsal, taken = _rehearsal(battle, cells, (seed + len(rehearsals)) % 2**63)
        rehearsals.append(rehearsal)
        turns += taken
    return tuple(rehearsals)


def _rehearsal(battle: Battle, cells: list[tuple[int, int]], seed: int) -> tuple[Rehearsal, int]:
    play = Play(battle, SeededDice(seed))
    play.to_next_turn()
    sheet = [get(play.state, *cell) for cell in cells]
    turns = rounds = 0
    changed: list[int] = []
    while not play.over and turns < _TURNS:
        rounds = play.round
        while not play.over and play.round == rounds:
            play.to_next_turn()
            turns += 1
        before, sheet = sheet, [get(play.state, *cell) for cell in cells]
        changed += [column for (column, _), old, new in zip(cells, before, sheet, strict=True) if old != new]
    deaths = sum(play.status(fighter) == Status.DEAD for fighter in battle.members[0])
    rounds = play.round if play.over else rounds
    return Rehearsal(seed, play.over, play.winner, rounds, deaths, len(changed), frozenset(changed)), turns


def cost_of(trial: Trial, rehearsals: tuple[Rehearsal, ...]) -> Cost:
    count, rounds = len(rehearsals), max(sum(fight.rounds for fight in rehearsals), 1)
    rate = sum(fight.counters_changed for fight in rehearsals) / rounds
    spread = sqrt(
        sum((fight.counters_changed - rate * fight.rounds) ** 2 for fight in rehearsals) * count / (count - 1)
    )
    changed = Estimate(rate, float(stdtrit(count - 1, 0.975)) * spread / rounds)
    used = {column for fight in rehearsals for column in fight.columns_used}
    labels = dict.fromkeys(counter.label for counter, column in trial.battle.columns.items() if column in used)
    return Cost(trial.dice_per_round, trial.dice_per_fight, changed, tuple(labels), count)

"""Fights the fights of many journeys at once, carrying each party's wounds from one to the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np

from grognard.engine import layout as at
from grognard.engine.profile import Side
from grognard.library.assumptions import Assumptions, assumptions
from grognard.library.rulesets import Ruleset
from grognard.library.scenario import Scenario
from grognard.odds.carry_over import Encounter, Parties, Rows
from grognard.odds.progress import Progress
from grognard.travel import encounters
from grognard.travel.company import road_fight
from grognard.travel.events import Event

_Kind = tuple[str, str, int, bool, bool]
"""All that makes one fight's tables differ from another's: the creature, their number, and who is surprised."""

_NIGHT = None
_Trial = Event | None
"""An injury, a fight, or a night's rest."""


class _Travellers(Parties):
    def hurt(self, row: int, member: int, damage: int) -> None:
        """An injury on the road never takes the last hit point."""
        lost = self._changes["hp"]
        lost[row, member] = max(lost[row, member] - damage, 1 - self.full_hp[row, member])


@dataclass
class Tally:
    """Counts of journeys."""

    days: Counter[int] = field(default_factory=Counter)
    fights: Counter[int] = field(default_factory=Counter)
    deaths: Counter[int] = field(default_factory=Counter)
    safe: int = 0
    overcome: int = 0
    killers: Counter[str] = field(default_factory=Counter)
    """Deaths, by the creature that caused them."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


class Road:
    """One party under one ruleset, with the tables of every fight that it has had."""

    def __init__(self, party: Side, ruleset: Ruleset, rest_nightly: bool, progress: Progress) -> None:
        self._party, self._ruleset, self._rest_nightly, self._progress = party, ruleset, rest_nightly, progress
        self._fights: dict[_Kind, Encounter] = {}
        self._assumed: dict[str, Assumptions] = {}
        self._alone = Scenario("", (party, party.model_copy(update={"name": "Foes"})), ruleset)
        self._muster = Encounter(self._alone.battle(), progress)
        Parties(self._muster, 1, 0)  # compile now, before any deadline starts to run

    def fight_through(
        self, journeys: Sequence[Sequence[Sequence[Event]]], seed: int, tally: Tally, pause: Callable[[], None]
    ) -> None:
        """Each journey is its days, and each day its events. All take their first trial, then their second.

        `pause` is called between fights, and may interrupt.
        """
        trials = [[trial for day in days for trial in self._trials(day)] for days in journeys]
        parties, going = _Travellers(self._muster, len(journeys), seed), np.ones(len(journeys), dtype=np.bool_)
        for turn in range(max(map(len, trials))):
            alike: dict[tuple[_Kind, int], list[int]] = defaultdict(list)
            examples = {}
            for row in np.flatnonzero(going).tolist():
                trial = trials[row][turn] if turn < len(trials[row]) else _NIGHT
                if trial is _NIGHT:
                    parties.rest(np.array([row]))
                elif (met := trial.encounter) and met.fight:
                    kind = (met.creature, repr(met.stats), met.number, met.party_surprised, met.foes_surprised)
                    alike[kind, met.band].append(row)
                    examples[kind, met.band] = met
                else:
                    parties.hurt(row, trial.injured - 1, trial.injury)
            for key, rows in alike.items():
                pause()
                going[rows] = self._fight(parties, key[0], examples[key], np.array(rows), tally)
        dead = (~parties.alive).sum(axis=1)
        tally.deaths.update(dead.tolist())
        tally.safe += int((going & (dead == 0)).sum())
        tally.overcome += int((~going).sum())

    def _trials(self, day: Sequence[Event]) -> list[_Trial]:
        trials: list[_Trial] = [event for event in day if event.injury or (event.encounter and event.encounter.fight)]
        return [*trials, _NIGHT] if trials and self._rest_nightly else trials

    def _fight(self, parties: Parties, kind: _Kind, met: encounters.Encounter, rows: Rows, tally: Tally) -> list[bool]:
        """Whether each party can go on: somebody is alive, and they were not all left at the foes' mercy."""
        scenario = road_fight(self._party, met, self._ruleset)
        battle = scenario.battle()
        if kind not in self._fights:
            self._fights[kind] = Encounter(battle, self._progress)
            self._assumed.setdefault(met.creature, assumptions(scenario, battle))
        # The opening range is only a matter of where fighters start, so every band shares one set of tables.
        encounter = copy(self._fights[kind])
        encounter.opening = battle.opening_state()[: len(encounter.opening)]
        before = int(parties.alive[rows].sum())
        after = parties.fight(encounter, rows)
        tally.killers[met.creature] += before - int(parties.alive[rows].sum())
        fled = (after.statuses[:, : parties.alive.shape[1]] == at.FLED).any(axis=1)
        going: list[bool] = (parties.alive[rows].any(axis=1) & (fled | ~after.lost)).tolist()
        return going

    def assumptions(self) -> Assumptions:
        """The party's own, with what the creatures that were fought can do that no rule plays."""
        own = assumptions(self._alone, self._muster.battle)
        lines = sorted({line for one in self._assumed.values() for line in one.left_out if "(not modelled)" in line})
        return replace(own, left_out=tuple(dict.fromkeys((*own.left_out, *lines))))

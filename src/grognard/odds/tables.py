"""A battle's tables, filled as the kernels find them missing."""

from collections.abc import Sequence
from threading import Lock
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from grognard import limits
from grognard.engine import layout as at
from grognard.engine.battle import Battle
from grognard.engine.blow import Step
from grognard.engine.layout import get
from grognard.engine.ledger import Cell, Tally
from grognard.errors import GrognardError
from grognard.odds import code as op
from grognard.odds.tracing import Effect, Share, Table, Tracer

Scalar = TypeVar("Scalar", bound=np.generic)
Ints = NDArray[np.int32]
Pair = tuple[int, int]
"""The kinds of the actor and the target. One past the last kind stands for the actor itself."""


class Tables:
    """Nothing in a table depends on which were filled before it, so neither does any result."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.plan = np.array(battle.plan, dtype=np.int32)
        self.code = [0] * (op.DIRECTORY + op.TASKS)
        self.code[op.KINDS] = len(battle.profiles)
        self.chances: list[float] = []
        self.tallies: list[dict[Tally, float]] = []
        """For each outcome, its chance within its draw and its mean tallies."""
        self.patched: list[int] = [op.KINDS]
        """The links that were written after their node was."""
        self.filled = 0
        self.lock = Lock()
        self._tracers: dict[Pair, Tracer] = {}
        self._roots: dict[tuple[Step, Pair], int] = {}
        self._leads_to: dict[int, Step] = {}
        self._branch_of: dict[int, Step] = {}

    def fill(self, link: int, state: Sequence[int]) -> None:
        """Fill the link at which a kernel stopped in this state."""
        cells = list(state)
        if self.code[link] != op.MISSING:
            return
        if link < op.DIRECTORY + op.TASKS:
            kinds = self.code[op.KINDS]
            self._patch(link, self._append([op.MISSING] * kinds * (kinds + 1)))
            return
        actor, target = cells[at.ACTOR], cells[at.TARGET]
        other = self.code[op.KINDS] if target == actor else get(self.battle.plan, at.KIND, target)
        pair = get(self.battle.plan, at.KIND, actor), other
        if link in self._branch_of:
            self._grow(self._branch_of[link], pair, cells)
        else:
            self._patch(link, self._root(self._leads_to.get(link) or self.battle.tasks[cells[at.TASK]], pair, cells))

    def _root(self, step: Step, pair: Pair, state: list[int]) -> int:
        """The first node of a step."""
        if (step, pair) not in self._roots:
            self._roots[step, pair] = self._append([op.MISSING])
        if self.code[self._roots[step, pair]] == op.MISSING:
            self._grow(step, pair, state)
        return self.code[self._roots[step, pair]]

    def _grow(self, step: Step, pair: Pair, state: list[int]) -> None:
        tests, table = self._tracers.setdefault(pair, Tracer(self.battle)).trace(step, state)
        self.filled += 1
        if self.filled > limits.TABLES or len(self.battle.tasks) > op.TASKS:
            raise GrognardError("This fight has too many different situations to work out. Try fewer kinds of fighter.")
        link = self._roots[step, pair]
        for cell, number, at_most in tests:
            if self.code[link] == op.MISSING:
                node = self._append([op.TEST, *self._address(cell), number, op.MISSING, op.MISSING])
                self._branch_of[node + op.TEST_AT_MOST] = self._branch_of[node + op.TEST_ABOVE] = step
                self._patch(link, node)
            node = self.code[link]
            if node == op.DONE or self.code[node : node + op.TEST_AT_MOST] != [op.TEST, *self._address(cell), number]:
                raise self.battle.inconsistent(step)
            link = node + (op.TEST_AT_MOST if at_most else op.TEST_ABOVE)
        if self.code[link] != op.MISSING:
            raise self.battle.inconsistent(step)
        (effect, share), *others = table.items()
        if others or effect.requests or effect.writes or share.tallies:
            self._patch(link, self._draw(table))
        else:  # it only passes the blow on, so it needs no node
            self._patch(link, self._root(effect.following, pair, state) if effect.following else op.DONE)

    def _draw(self, table: Table) -> int:
        # The chances fall short of 1 only by the cut-off tail of an exploding die.
        total = sum(share.chance for share in table.values())
        shares = {effect: share for effect, share in table.items() if share.chance}
        outcomes = [self._outcome(effect, share, total) for effect, share in shares.items()]
        if len(outcomes) == 1:
            return outcomes[0]
        node = [op.DRAW, len(outcomes)]
        for column, (cut, alias) in enumerate(alias_table([share.chance / total for share in shares.values()])):
            node += [min(int(cut * 2**31), 2**31 - 1), outcomes[column], outcomes[alias]]
        return self._append(node)

    def _outcome(self, effect: Effect, share: Share, total: float) -> int:
        onward = op.MISSING if effect.following else op.DONE
        node = [op.OUTCOME, len(self.chances), len(effect.requests), len(effect.writes), onward]
        for request in effect.requests:
            node += request
        for cell, keep, amount in effect.writes:
            counter = self.battle.counters[cell[2]]
            node += [*self._address(cell), keep, max(min(amount, 2**30), -(2**30)), counter.low, counter.high]
        self.chances.append(share.chance / total)
        self.tallies.append({tally: amount / share.chance for tally, amount in share.tallies.items()})
        if effect.following:
            self._leads_to[len(self.code) + op.OUTCOME_NEXT] = effect.following
        return self._append(node)

    def _address(self, cell: Cell) -> Cell:
        """A cell with its column as the place where that column begins, which spares the kernel a multiplication."""
        role, scope, column = cell
        return role, scope, at.HEADER + column * self.battle.size

    def _append(self, cells: list[int]) -> int:
        self.code += cells
        return len(self.code) - len(cells)

    def _patch(self, link: int, node: int) -> None:
        self.code[link] = node
        self.patched.append(link)


class Copy:
    """One kernel's own copy of the tables, so that no thread ever reads what another is writing."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.code = np.zeros(op.DIRECTORY + op.TASKS, dtype=np.int32)
        self.chances = np.zeros(0)
        self._cells, self._patches, self.outcomes = len(self.code), 0, 0
        with tables.lock:
            self._catch_up()

    def attend(self, stop: int, report: NDArray[np.int64], state: Ints) -> None:
        """Deal with the reason that a kernel stopped: fill a table, or raise the fault."""
        battle, concerned = self.tables.battle, int(report[0])
        if stop == op.OUT_OF_BOUNDS:
            raise battle.out_of_bounds((concerned - at.HEADER) // battle.size, int(report[1]))
        if stop != op.UNFILLED:
            raise battle.agenda_full(concerned) if stop == op.AGENDA_FULL else battle.endless(concerned)
        with self.tables.lock:
            self.tables.fill(concerned, state.tolist())
            self._catch_up()

    def _catch_up(self) -> None:
        tables = self.tables
        self.code, self.chances = grown(self.code, len(tables.code)), grown(self.chances, len(tables.chances))
        self.code[self._cells : len(tables.code)] = tables.code[self._cells :]
        self.chances[self.outcomes : len(tables.chances)] = tables.chances[self.outcomes :]
        for link in tables.patched[self._patches :]:
            self.code[link] = tables.code[link]
        self._cells, self._patches, self.outcomes = len(tables.code), len(tables.patched), len(tables.chances)


def grown(array: NDArray[Scalar], size: int) -> NDArray[Scalar]:
    """The array, padded with zeros if it is shorter than `size`."""
    if len(array) >= size:
        return array
    longer = np.zeros(max(size, 2 * len(array)), dtype=array.dtype)
    longer[: len(array)] = array
    return longer


def alias_table(chances: list[float]) -> list[tuple[float, int]]:
    """Walker's method: pick a column evenly, keep it below its cut, and otherwise take its alias."""
    heights = [chance * len(chances) for chance in chances]
    table = [(1.0, column) for column in range(len(chances))]
    short = [column for column, height in enumerate(heights) if height < 1]
    tall = [column for column, height in enumerate(heights) if height >= 1]
    while short and tall:
        column, donor = short.pop(), tall[-1]
        table[column] = heights[column], donor
        heights[donor] -= 1 - heights[column]
        if heights[donor] < 1:
            short.append(tall.pop())
    return table

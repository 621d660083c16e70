"""A battle's tables, filled as the kernels find them missing."""

from collections import defaultdict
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
from grognard.engine.ledger import Cell
from grognard.errors import GrognardError
from grognard.odds import code as op
from grognard.odds.first_strike import who_goes_first
from grognard.odds.tallies import Tallies
from grognard.odds.tracing import Effect, Share, Table, Tracer

Scalar = TypeVar("Scalar", bound=np.generic)
Ints = NDArray[np.int32]
Pair = tuple[int, int | None]
"""The kinds of the actor and the target, or None for a target that is the actor itself."""


class Tables:
    """Nothing in a table depends on which were filled before it, so neither does any result.

    They serve only fights from the battle's opening state, unless they are made for `any_start`.
    """

    def __init__(self, battle: Battle, *, any_start: bool = False) -> None:
        self.battle, self.any_start = battle, any_start
        self.plan = np.array(battle.plan, dtype=np.int32)
        self.code = [op.MISSING] * op.FIRST_NODE
        self.chances: list[float] = []
        """Of each outcome, within its draw."""
        self.tallies = Tallies()
        self.patched: list[int] = []
        """The cells that were written after they were added."""
        self.filled = 0
        self.lock = Lock()
        settled = frozenset() if any_start else battle.dormant_columns()
        self._tracers: dict[Pair, Tracer] = defaultdict(lambda: Tracer(battle, settled))
        self._roots: dict[tuple[Step, Pair], int] = {}
        self._chains: dict[tuple[Effect, Pair], int | Step] = {}
        self._leads_to: dict[int, Step] = {}
        self._branch_of: dict[int, Step] = {}
        self._patch(op.STRIDE, len(battle.profiles) + 1)
        orders = who_goes_first(battle, lambda fighter: self._tracers[battle.kinds[fighter], None])
        self._patch(op.NEW_ROUND, self._draw(orders, (0, None)) if orders else op.DONE)

    def fill(self, stop: int, state: list[int]) -> None:
        """Fill the link at which a kernel stopped in this state."""
        plan, task, actor, target = self.battle.plan, state[at.TASK], state[at.ACTOR], state[at.TARGET]
        if not self.code[op.DIRECTORY + task]:
            size = op.PAIRS + len(self.battle.profiles) * self.code[op.STRIDE]
            self._patch(op.DIRECTORY + task, self._append([op.MISSING] * size))
        link = op.unfilled_link(state, plan, self.code, stop)
        if self.code[link] != stop:  # another thread has filled it
            return
        pair = get(plan, at.KIND, actor), None if target == actor else get(plan, at.KIND, target)
        if link in self._branch_of:
            self._grow(self._branch_of[link], pair, state)
        else:
            self._patch(link, self._root(self._leads_to.get(link) or self.battle.tasks[task], pair, state))

    def _root(self, step: Step, pair: Pair, state: list[int]) -> int:
        """The first node of a step."""
        if (step, pair) not in self._roots:
            self._roots[step, pair] = self._unfilled()
        if self.code[link := self._roots[step, pair]] == -link:
            self._grow(step, pair, state)
        return self.code[link]

    def _grow(self, step: Step, pair: Pair, state: list[int]) -> None:
        """Add the branch of a step's tests that this state takes, and what happens at its end."""
        tests, table = self._tracers[pair].trace(step, state)
        self.filled += 1
        if self.filled > limits.TABLES or len(self.battle.tasks) > op.TASKS:
            raise GrognardError("This fight has too many different situations to work out. Try fewer kinds of fighter.")
        link = self._roots[step, pair]
        for cell, number, at_most in tests:
            kind = op.TEST | _sharing(cell)
            if self.code[link] == -link:
                self._patch(link, self._append([kind]))
                self._branch_of |= {self._unfilled(): step, self._unfilled(): step}
                self._append([*cell, number])
            node = self.code[link]
            asked = self.code[node + op.ROLE : node + op.NUMBER + 1]
            if node == op.DONE or self.code[node] != kind or asked != [*cell, number]:
                raise self.battle.inconsistent(step)
            link = node + (op.AT_MOST if at_most else op.ABOVE)
        if self.code[link] != -link:
            raise self.battle.inconsistent(step)
        self._patch(link, self._happening(table, pair, state))

    def _happening(self, table: Table, pair: Pair, state: list[int]) -> int:
        """The node that a table begins with: none of its own, if it only passes the blow on."""
        shares = {effect: share for effect, share in table.items() if share.chance}
        if len(shares) > 1:
            return self._draw(shares, pair)
        [(effect, share)] = shares.items()
        onward = self._changes(effect, pair)
        if share.tallies:
            return self._node(op.COUNT, onward, self._outcome(share, share.chance))
        return self._root(onward, pair, state) if isinstance(onward, Step) else onward

    def _draw(self, shares: Table, pair: Pair) -> int:
        # The chances fall short of 1 only by the cut-off tail of an exploding die.
        total, ways = sum(share.chance for share in shares.values()), len(shares)
        outcomes = [self._outcome(share, total) for share in shares.values()]
        onward = [self._changes(effect, pair) for effect in shares]
        slots = 1 << (ways - 1).bit_length()
        node = self._append([op.DRAW, ways, outcomes[0], (slots - 1) * op.SLOT])
        for slot, (cut, alias) in enumerate(alias_table(self.chances[-ways:] + [0.0] * (slots - ways))):
            self._append([min(int(cut * 2**31), 2**31 - 1)])
            self._link(onward[slot] if slot < ways else op.DONE)
            self._link(onward[alias])
            self._append([alias])
        return node

    def _outcome(self, share: Share, total: float) -> int:
        for tally, amount in share.tallies.items():
            self.tallies.add(len(self.chances), tally, amount / share.chance)
        self.chances.append(share.chance / total)
        return len(self.chances) - 1

    def _changes(self, effect: Effect, pair: Pair) -> int | Step:
        """A chain of nodes, built from its end, that makes the effect's requests and then its writes."""
        if known := self._chains.get((effect, pair)):
            return known
        onward: int | Step = effect.following or op.DONE
        for cell, adds, amount, low, high in reversed(effect.writes):
            keep, amount = -1 if adds else 0, max(min(amount, 2**30), -(2**30))
            onward = self._node(op.WRITE | _sharing(cell), onward, keep, *cell, amount, low, high)
        for request in reversed(effect.requests):
            onward = self._node(op.REQUEST, onward, *request)
        self._chains[effect, pair] = onward
        return onward

    def _node(self, kind: int, onward: int | Step, *details: int) -> int:
        node = self._append([kind])
        self._link(onward)
        self._append(details)
        return node

    def _link(self, onward: int | Step) -> None:
        """Add a link to a node, or to a step, whose table is left until a fight gets there."""
        if isinstance(onward, Step):
            self._leads_to[self._unfilled()] = onward
        else:
            self._append([onward])

    def _unfilled(self) -> int:
        return self._append([-len(self.code)])

    def _append(self, cells: Sequence[int]) -> int:
        self.code += cells
        return len(self.code) - len(cells)

    def _patch(self, link: int, node: int) -> None:
        self.code[link] = node
        self.patched.append(link)


def _sharing(cell: Cell) -> int:
    return 0 if cell[1] == at.OWN else op.SHARED


class Copy:
    """One kernel's own copy of the tables, so that no thread ever reads what another is writing."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.code = np.zeros(op.FIRST_NODE, dtype=np.int32)
        self.chances = np.zeros(0)
        self._cells, self._patches, self.outcomes = len(self.code), 0, 0
        with tables.lock:
            self._catch_up()

    def attend(self, stop: int, report: NDArray[np.int64], state: Ints) -> None:
        """Deal with the reason that a kernel stopped: fill a table, or raise the fault."""
        battle, concerned = self.tables.battle, int(report[0])
        if stop == op.OUT_OF_BOUNDS:
            raise battle.out_of_bounds(concerned, int(report[1]))
        if stop in (op.AGENDA_FULL, op.ENDLESS):
            raise battle.agenda_full(concerned) if stop == op.AGENDA_FULL else battle.endless(concerned)
        with self.tables.lock:
            self.tables.fill(stop, state.tolist())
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

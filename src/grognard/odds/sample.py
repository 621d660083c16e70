"""The sampling driver. Fight number i draws from a stream made from the seed and i, and from nothing else."""

import os
from collections import defaultdict, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from math import ceil
from queue import SimpleQueue
from threading import Event

import numpy as np
from numpy.typing import NDArray

from grognard import limits
from grognard.engine import layout as at
from grognard.engine.ledger import Tally
from grognard.odds import code as op
from grognard.odds import sample_kernel as kernel
from grognard.odds.findings import Endings, Findings, chance_error
from grognard.odds.kernels import run_fights
from grognard.odds.progress import Progress
from grognard.odds.tables import Copy, Ints, Tables, grown

_BATCHES = 32
"""Tallies are kept in this many batches, whose spread gives their error."""
_GRAIN = 2.0**24
"""Tallies are summed in whole grains, so that the order of the sum cannot change the last digit."""
_FEWEST_BLOCKS = 16
_SMALLEST_BLOCK, _LARGEST_BLOCK = limits.FIGHTERS, 100_000
"""In fighters, over all of its fights."""


class Sampler:
    """Runs blocks of fights on one thread."""

    def __init__(self, tables: Tables, progress: Progress | None = None, cancelled: Event | None = None) -> None:
        self._copy, self._progress, self._cancelled = (
            Copy(tables),
            progress or Progress(),
            cancelled or Event(),
        )
        self._state = np.array(tables.battle.opening_state(), dtype=np.int32)

    def fight(
        self, starts: Ints, seed: int, first: int, count: int, kept: slice
    ) -> tuple[Ints, Ints, NDArray[np.int64]]:
        """Fights `first` onward, each from the next row of `starts`, round and round.

        Gives each one's last state (the cells that are `kept`), its rounds, and the visits to each outcome.
        """
        copy, plan = self._copy, self._copy.tables.plan
        job = np.zeros(kernel.JOB, dtype=np.int64)
        job[[kernel.SEED, kernel.FIRST, kernel.COUNT, kernel.NODE]] = seed % 2**63, first, count, op.DONE
        cells = np.arange(len(self._state))[kept].copy()
        ends = np.empty((count, len(cells)), dtype=np.int32)
        rounds, visits = np.empty(count, dtype=np.int32), np.zeros(copy.outcomes, dtype=np.int64)
        fighting = partial(run_fights, self._progress.compiling, self._state, plan)
        while (stop := fighting(copy.code, visits, job, starts, cells, ends, rounds)) != op.DONE:
            if self._cancelled.is_set():
                raise InterruptedError
            copy.attend(stop, job, self._state)
            visits = grown(visits, copy.outcomes)
        return ends, rounds, visits[: copy.outcomes]


def sample(
    tables: Tables,
    seed: int,
    *,
    fights: int | None = None,
    error: float = 0.0,
    threads: int | None = None,
    progress: Progress | None = None,
    start: list[int] | None = None,
) -> Findings:
    """Sample so many fights, or until the chances of winning and of a death are known to within `error`.

    On KeyboardInterrupt it gives what it has, if that is anything.
    """
    assert tables.any_start or start is None
    progress = progress or Progress()
    endings, sizes = Endings(tables.battle), [0] * _BATCHES
    visits = [np.zeros(0, dtype=np.int64) for _ in range(_BATCHES)]
    interrupted = False
    try:
        with closing(_blocks(tables, seed, fights, threads or os.cpu_count() or 1, progress, start)) as blocks:
            for number, (block, visited) in enumerate(blocks):
                batch = number % _BATCHES
                endings.merge(block)
                visits[batch] = grown(visits[batch], len(visited))
                visits[batch][: len(visited)] += visited
                sizes[batch] += int(block.total)
                done, reached = int(endings.total), _worst_error(endings)
                if fights is None and reached <= error and number + 1 >= _FEWEST_BLOCKS:
                    break
                progress.fought(done, fights or max(int(done * (reached / error) ** 2), done))
    except KeyboardInterrupt:
        if not endings.total:
            raise
        interrupted = True
    with tables.lock:
        batches = _tallied(tables, [(size, seen) for size, seen in zip(sizes, visits, strict=True) if size])
    return Findings(endings, batches, fights=int(endings.total), interrupted=interrupted)


def _worst_error(endings: Endings) -> float:
    counts = [*endings.wins[:-1], *(deaths[0] for deaths in endings.deaths)]
    return max(chance_error(count / endings.total, int(endings.total)) for count in counts)


def _spans(size: int, fights: int | None) -> Iterator[tuple[int, int]]:
    """Blocks start small, so that an easy question is answered soon, and grow to spread their overhead."""
    first, last = 0, fights or limits.FIGHTS
    largest = min(_LARGEST_BLOCK // size, ceil(last / _FEWEST_BLOCKS))
    while first < last:
        growing = first if fights else first // 8  # slowly, so as not to overshoot the error wanted
        count = min(max(growing, _SMALLEST_BLOCK // size), largest, last - first)
        yield first, count
        first += count


def _blocks(
    tables: Tables, seed: int, fights: int | None, threads: int, progress: Progress, start: list[int] | None
) -> Generator[tuple[Endings, NDArray[np.int64]], None, None]:
    """The blocks in order, whichever thread fought them."""
    starts = np.array([start or tables.battle.opening_state()], dtype=np.int32)
    cancelled = Event()
    samplers: SimpleQueue[Sampler] = SimpleQueue()
    for _ in range(threads):
        samplers.put(sampler := Sampler(tables, progress, cancelled))
    statuses = tables.battle.cells(at.STATUS)
    sampler.fight(starts, seed, 0, 0, statuses)  # compile here, where Ctrl-C can reach

    def block(first: int, count: int) -> tuple[Endings, NDArray[np.int64]]:
        sampler = samplers.get()
        try:
            ends, rounds, visits = sampler.fight(starts, seed, first, count, statuses)
        finally:
            samplers.put(sampler)
        endings = Endings(tables.battle)
        endings.add(ends)
        endings.rounds += np.bincount(rounds, minlength=len(endings.rounds))
        return endings, visits

    spans, pool = _spans(tables.battle.size, fights), ThreadPoolExecutor(threads)
    try:
        running: deque[Future[tuple[Endings, NDArray[np.int64]]]] = deque()
        running.extend(pool.submit(block, *span) for span in islice(spans, 2 * threads))
        while running:
            yield running.popleft().result()
            running.extend(pool.submit(block, *span) for span in islice(spans, 1))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _tallied(tables: Tables, batches: list[tuple[int, NDArray[np.int64]]]) -> list[tuple[float, dict[Tally, float]]]:
    visits = np.array([grown(seen, len(tables.tallies))[: len(tables.tallies)] for _, seen in batches])
    weights: dict[Tally, list[tuple[int, int]]] = defaultdict(list)
    for outcome in np.flatnonzero(visits.any(axis=0)).tolist():
        for tally, amount in tables.tallies[outcome].items():
            weights[tally].append((outcome, round(amount * _GRAIN)))
    sums = {}
    for tally, pairs in weights.items():
        outcomes, grains = np.array(pairs).T
        sums[tally] = (visits[:, outcomes] @ grains / _GRAIN).tolist()
    return [(size, {tally: row[batch] for tally, row in sums.items()}) for batch, (size, _) in enumerate(batches)]

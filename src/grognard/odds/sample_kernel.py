"""The compiled loop that samples fights. It knows the scheduler and the tables, and no rule."""

from typing import Any

import numpy as np

from grognard.engine import layout as at
from grognard.engine.scheduler import advance
from grognard.engine.targeting import pick
from grognard.limits import ROUNDS, STEPS_IN_A_ROUND
from grognard.odds import code as op
from grognard.odds.code import apply, first_link, past_tests

Array = Any
# The cells of `job`, which let a fight carry on where it stopped for a missing table.
LINK, DETAIL, SEED, FIRST, COUNT, DONE, STREAM, ROUND = range(8)
JOB = 8

GOLDEN, _MIX_1, _MIX_2 = (np.uint64(n) for n in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


def changing(array: Array) -> Array:
    """Compiled, a bare pointer to the array's data. See `pointers`."""
    return array


def fixed(array: Array) -> Array:
    """Compiled, a bare pointer to data that nothing writes while the kernel runs."""
    return array


def scramble(bits: Any) -> Any:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


def below(bits: Any, size: int) -> Any:
    return np.int64(((bits >> np.uint64(32)) * np.uint64(size)) >> np.uint64(32))


def fight(state: Array, plan: Array, code: Array, visits: Array, job: Array) -> int:
    stream, link, rounds = np.uint64(job[STREAM]), job[LINK], job[ROUND]
    steps = 0
    while True:
        if link == op.DONE:
            event = advance(state, plan, False)
            if event == at.OVER or (event == at.ROUND and rounds == ROUNDS):
                job[ROUND] = rounds
                return op.FINISHED
            if event == at.ROUND:
                rounds, steps = rounds + 1, 0
                continue
            if event == at.PICK:
                stream += GOLDEN
                pick(state, plan, below(scramble(stream), state[at.CHOICES]))
            steps += 1
            if steps > STEPS_IN_A_ROUND:
                job[LINK] = state[at.TASK]
                return op.ENDLESS
            link = first_link(state, plan, code)

        link = past_tests(state, plan, code, link)
        node = code[link]
        if node == op.DONE:
            link = op.DONE
            continue
        if node == op.MISSING:
            job[STREAM], job[LINK], job[ROUND] = np.int64(stream), link, rounds
            return op.UNFILLED
        if code[node] == op.DRAW:
            stream += GOLDEN
            bits = scramble(stream)
            column = node + op.DRAW_COLUMNS + op.DRAW_COLUMN * below(bits, code[node + op.DRAW_SIZE])
            node = code[column + 1 + (np.int64(bits & np.uint64(2**31 - 1)) >= code[column])]
        visits[code[node + op.OUTCOME_NUMBER]] += 1
        stop = apply(state, plan, code, node, job)
        if stop != op.FINISHED:
            return stop
        link = node + op.OUTCOME_NEXT


def fights(
    state: Array,
    plan: Array,
    code: Array,
    visits: Array,
    job: Array,
    starts: Array,
    ends: Array,
    rounds: Array,
) -> int:
    """Fight the job's fights, keeping each one's last state and length. A `LINK` of 0 starts the next afresh."""
    while job[DONE] < job[COUNT]:
        if job[LINK] == 0:
            start = starts[job[DONE] % len(starts)]
            for cell in range(at.entry_at(plan, start[at.DEPTH])):
                state[cell] = start[cell]
            number = np.uint64(job[FIRST] + job[DONE])
            job[STREAM] = np.int64(scramble(scramble(np.uint64(job[SEED]) + GOLDEN) + number * GOLDEN))
            job[LINK], job[ROUND] = op.DONE, 0
        elif job[LINK] < op.DIRECTORY + op.TASKS:
            job[LINK] = first_link(state, plan, code)
        stop = fight(changing(state), fixed(plan), fixed(code), changing(visits), changing(job))
        if stop != op.FINISHED:
            return stop
        for cell in range(ends.shape[1]):
            ends[job[DONE], cell] = state[cell]
        rounds[job[DONE]] = job[ROUND]
        job[DONE], job[LINK] = job[DONE] + 1, 0
    return op.FINISHED

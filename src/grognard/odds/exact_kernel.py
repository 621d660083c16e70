"""The compiled walk over every state that a fight can reach. Like the sampler, it knows no rule.

A node of the chain is a state where a round begins, where the fight is over, or where a step first meets
chance. The rest of that blow is followed depth first, and only where it leads is stored.
"""

from typing import Any, NamedTuple

import numpy as np

from grognard.engine import layout as at
from grognard.engine.layout import get, put
from grognard.engine.scheduler import advance
from grognard.engine.targeting import pick
from grognard.limits import STEPS_IN_A_ROUND
from grognard.odds import code as op
from grognard.odds.code import apply, first_link, past_tests

Array = Any
# The cells of `job`.
LINK, DETAIL, NODES, EXPANDED, EDGES, BYTES, PENDING, BEGUN = range(8)
JOB = 8
# A node is its state with the first cell replaced by one of these, or by the address of its draw.
BEGINNING, NEW_ROUND, DECIDED, PICKING = -2, -3, -4, -5
_LEAST_SHARE = 1 / 128
"""Initiative rolls are followed through without being stored while a path is at least this likely."""


def pack(state: Array, plan: Array, place: int, store: Array, end: int) -> int:
    """Write a state as bytes, seven bits at a time and skipping runs of zeros. Gives where it ends."""
    zeros = 0
    for cell in range(at.entry_at(plan, state[at.DEPTH])):
        value = np.int64(place if cell == at.SIZE else state[cell])
        if value == 0 and zeros < 63:
            zeros += 1
            continue
        bits = (((value << 1) ^ (value >> 63)) << 6) | zeros
        zeros = 0
        while bits > 127:
            store[end], bits, end = (bits & 127) | 128, bits >> 7, end + 1
        store[end], end = bits, end + 1
    return end


def unpack(store: Array, start: int, end: int, plan: Array, state: Array) -> int:
    """The reverse of `pack`. Gives the node's place."""
    state[:] = 0
    cell, shift = -1, 0
    bits: Any = 0
    for byte in range(start, end):
        bits, shift = bits | (np.int64(store[byte] & 127) << shift), shift + 7
        if store[byte] < 128:
            cell += 1 + (bits & 63)
            state[cell] = (bits >> 7) ^ -((bits >> 6) & 1)
            bits, shift = 0, 0
    place: int = state[at.SIZE]
    state[at.SIZE] = plan[at.SIZE]
    return place


def forget_the_past(state: Array, plan: Array, personal: Array, place: int) -> None:
    """Clear what can no longer matter, so that equal prospects are equal states."""
    if place == DECIDED:
        state[at.DEPTH] = 0
        for cell in range(at.SIZE + 1, at.entry_at(plan, 0)):
            if not at.HEADER <= cell < at.HEADER + plan[at.SIZE]:
                state[cell] = 0
    elif state[at.DEPTH] == 0:
        for fighter in range(plan[at.SIZE]):
            idle = place == NEW_ROUND or (fighter != state[at.ACTOR] and fighter != state[at.TARGET])
            if idle and get(state, at.STATUS, fighter) >= at.FLED and not get(state, at.GASP, fighter):
                for column in personal:
                    put(state, column, fighter, 0)


def slot_for(store: Array, starts: Array, index: Array, start: int, end: int) -> int:
    """The slot of the hash index that holds these bytes' node, or the empty one where it belongs."""
    digest = np.uint64(0xCBF29CE484222325)
    for byte in range(start, end):
        digest = (digest ^ np.uint64(store[byte])) * np.uint64(0x100000001B3)
    slot: int = np.int64((digest ^ (digest >> np.uint64(29))) & np.uint64(len(index) - 1))  # type: ignore[assignment]
    while index[slot]:
        other = starts[index[slot] - 1]
        same, byte = starts[index[slot]] - other == end - start, 0
        while same and byte < end - start:
            same, byte = store[other + byte] == store[start + byte], byte + 1
        if same:
            break
        slot = (slot + 1) & (len(index) - 1)
    return slot


def find_node(state: Array, plan: Array, place: int, chain: Any, job: Array) -> int:
    forget_the_past(state, plan, chain.personal, place)
    end = pack(state, plan, place, chain.store, job[BYTES])
    slot = slot_for(chain.store, chain.starts, chain.index, job[BYTES], end)
    if chain.index[slot] == 0:
        chain.places[job[NODES]] = place
        job[NODES], job[BYTES] = job[NODES] + 1, end
        chain.index[slot], chain.starts[job[NODES]] = job[NODES], end
    node: int = chain.index[slot] - 1
    return node


def add_edge(chain: Any, job: Array, node: int, chance: float) -> None:
    edge = chain.latest[node]
    if not (chain.rows[job[EXPANDED]] <= edge < job[EDGES] and chain.targets[edge] == node):
        edge, job[EDGES] = job[EDGES], job[EDGES] + 1
        chain.latest[node], chain.targets[edge], chain.weights[edge] = edge, node, 0.0
    chain.weights[edge] += chance


def branch(
    state: Array, plan: Array, code: Array, chances: Array, place: int, chance: float, paths: Any, job: Array
) -> None:
    """Put one path on the stack for each way out of a draw or a pick."""
    ways = state[at.CHOICES] if place == PICKING else code[place + op.DRAW_SIZE]
    for way in range(ways):
        path = paths.states[job[PENDING]]
        for cell in range(at.entry_at(plan, state[at.DEPTH])):
            path[cell] = state[cell]
        if place == PICKING:
            pick(path, plan, way)
            paths.links[job[PENDING]], paths.chances[job[PENDING]] = (
                first_link(path, plan, code),
                chance / ways,
            )
        else:
            link = place + op.DRAW_COLUMNS + op.DRAW_COLUMN * way + 1
            paths.links[job[PENDING]] = link
            paths.chances[job[PENDING]] = chance * chances[code[code[link] + op.OUTCOME_NUMBER]]
        paths.crossed[job[PENDING]] = place == PICKING
        job[PENDING] += 1


def follow(state: Array, plan: Array, code: Array, chances: Array, chain: Any, paths: Any, job: Array) -> int:
    """Take the top path on to a node, or to a draw in the same blow. `state` is left at any stop."""
    top = job[PENDING] - 1
    path, link, chance, crossed = paths.states[top], paths.links[top], paths.chances[top], paths.crossed[top]
    if 0 < link < op.DIRECTORY + op.TASKS:
        link = first_link(path, plan, code)
    place, stop, steps = 0, op.FINISHED, 0
    while place == 0 and stop == op.FINISHED:
        if link == op.DONE:
            rolling, cursor = path[at.PHASE] == at.INITIATIVE, path[at.CURSOR]
            event = advance(path, plan, False)
            same_pass = rolling and path[at.PHASE] == at.INITIATIVE and path[at.CURSOR] > cursor
            crossed = crossed or not (same_pass and chance >= _LEAST_SHARE)
            steps += 1
            if steps > STEPS_IN_A_ROUND:
                job[LINK], stop = path[at.TASK], op.ENDLESS
            elif event == at.STEP:
                link = first_link(path, plan, code)
            else:
                place = PICKING if event == at.PICK else NEW_ROUND if event == at.ROUND else DECIDED
            continue
        link = past_tests(path, plan, code, link)
        node = code[link]
        if node == op.DONE:
            link = op.DONE
        elif node == op.MISSING:
            job[LINK], stop = link, op.UNFILLED
        elif code[node] == op.DRAW:
            place = node
        else:
            if len(chain.time_spent):
                chain.visits[code[node + op.OUTCOME_NUMBER]] += chance * chain.time_spent[job[EXPANDED]]
            stop = apply(path, plan, code, node, job)
            link = node + op.OUTCOME_NEXT

    for cell in range(at.entry_at(plan, path[at.DEPTH])):
        state[cell] = path[cell]
    if stop == op.FINISHED and not crossed and top + code[place + op.DRAW_SIZE] > len(paths.links):
        stop = op.NO_ROOM
    if stop != op.FINISHED:
        paths.links[top], paths.crossed[top] = link, crossed
        return stop
    job[PENDING] = top
    if not crossed:
        branch(state, plan, code, chances, place, chance, paths, job)
    elif len(chain.time_spent) == 0:
        add_edge(chain, job, find_node(state, plan, place, chain, job), chance)
    return op.FINISHED


def explore(state: Array, plan: Array, code: Array, chances: Array, chain: Any, paths: Any, job: Array) -> int:
    """Expand every node, starting from `state` if there is none yet.

    Given the `time_spent` in each node of a finished chain, it adds up the visits to each outcome instead.
    """
    if job[NODES] == 0:
        find_node(state, plan, BEGINNING, chain, job)
    while job[EXPANDED] < job[NODES]:
        if not job[BEGUN]:
            node = job[EXPANDED]
            place = unpack(chain.store, chain.starts[node], chain.starts[node + 1], plan, state)
            if place > 0 or place == PICKING:
                if (state[at.CHOICES] if place == PICKING else code[place + op.DRAW_SIZE]) > len(paths.links):
                    return op.NO_ROOM
                branch(state, plan, code, chances, place, 1.0, paths, job)
            elif place != DECIDED:
                for cell in range(at.entry_at(plan, state[at.DEPTH])):
                    paths.states[0, cell] = state[cell]
                paths.links[0], paths.chances[0], paths.crossed[0], job[PENDING] = op.DONE, 1.0, True, 1
            job[BEGUN] = 1
        while job[PENDING]:
            full = job[NODES] == len(chain.places) or job[EDGES] == len(chain.targets)
            if full or job[BYTES] + 6 * len(state) > len(chain.store):
                return op.NO_ROOM
            stop = follow(state, plan, code, chances, chain, paths, job)
            if stop != op.FINISHED:
                return stop
        job[EXPANDED], job[BEGUN] = job[EXPANDED] + 1, 0
        if len(chain.time_spent) == 0:
            chain.rows[job[EXPANDED]] = job[EDGES]
    return op.FINISHED


class Chain(NamedTuple):
    """The nodes found so far, and the edges of those expanded as compressed sparse rows."""

    store: Array
    starts: Array
    places: Array
    index: Array
    rows: Array
    targets: Array
    weights: Array
    latest: Array
    personal: Array
    """The columns that hold a fighter's own counters."""
    time_spent: Array
    visits: Array


class Paths(NamedTuple):
    """The stack of the depth-first walk."""

    states: Array
    links: Array
    chances: Array
    crossed: Array
    """Whether the path has left the blow that it began in."""

"""The scheduler's order of cards: who rolls, and how the rolls become an order. Numba compiles this module."""

from grognard.engine import layout as at
from grognard.engine.layout import Cells, get, put
from grognard.engine.targeting import stands

NEVER = 1 << 28
"""The segment of a card with nobody left on it."""
_SPAN = 1 << 14
"""Wider than any roll and delay, so that rolling off a tie cannot upset the rest of the order."""


def segment(state: Cells, plan: Cells, card: int) -> int:
    return get(state, at.SEGMENT, get(plan, at.CARD_FROM, card))


def _set_segment(state: Cells, plan: Cells, card: int, value: int) -> None:
    put(state, at.SEGMENT, get(plan, at.CARD_FROM, card), value)


def forget_order(state: Cells, plan: Cells) -> None:
    for card in range(plan[at.CARDS]):
        _set_segment(state, plan, card, 0)
        put(state, at.ORDER, card, at.NOBODY)


def call_for_rolls(state: Cells, plan: Cells) -> None:
    for card in range(plan[at.CARDS]):
        put(state, at.ORDER, card, card)
        _set_segment(state, plan, card, NEVER)
        for fighter in range(get(plan, at.CARD_FROM, card), get(plan, at.CARD_TO, card)):
            if stands(state, fighter):
                _set_segment(state, plan, card, 0)
                put(state, at.OWES_ROLL, get(plan, at.CARD_ROLLER, card), 1)
                break


def next_roller(state: Cells, plan: Cells) -> int:
    while state[at.CURSOR] < plan[at.CARDS]:
        roller = get(plan, at.CARD_ROLLER, state[at.CURSOR])
        state[at.CURSOR] += 1
        if get(state, at.OWES_ROLL, roller):
            put(state, at.OWES_ROLL, roller, 0)
            return roller
    return at.NOBODY


def settle_order(state: Cells, plan: Cells) -> bool:
    """Sort the cards by their rolls. False if some tied and now owe another roll."""
    cards = plan[at.CARDS]
    for card in range(cards):
        if segment(state, plan, card) != NEVER:
            roll = get(state, at.ROLL, get(plan, at.CARD_ROLLER, card)) + get(plan, at.CARD_DELAY, card)
            _set_segment(state, plan, card, segment(state, plan, card) * _SPAN + roll)
    for place in range(cards - 1, -1, -1):
        put(state, at.ROLL, get(plan, at.CARD_ROLLER, place), 0)
        sink(state, plan, place)
    if plan[at.CLOCKED]:
        return True

    # Only the order is kept, not the rolls, so that equal orders are equal states.
    settled, rank, last, last_roller = True, -1, NEVER, at.NOBODY
    for place in range(cards):
        card = get(state, at.ORDER, place)
        rolled, roller = segment(state, plan, card), get(plan, at.CARD_ROLLER, card)
        if rolled == NEVER:
            break
        if rolled != last:
            rank += 1
        elif roller != last_roller and not plan[at.SIMULTANEOUS]:
            put(state, at.OWES_ROLL, roller, 1)
            put(state, at.OWES_ROLL, last_roller, 1)
            settled = False
        _set_segment(state, plan, card, rank)
        last, last_roller = rolled, roller
    return settled


def sink(state: Cells, plan: Cells, place: int) -> None:
    """Move the card at this place down the order, past all that act before it."""
    card = get(state, at.ORDER, place)
    due = segment(state, plan, card)
    while place + 1 < plan[at.CARDS] and segment(state, plan, get(state, at.ORDER, place + 1)) < due:
        put(state, at.ORDER, place, get(state, at.ORDER, place + 1))
        place += 1
    put(state, at.ORDER, place, card)


def still_due_now(state: Cells, plan: Cells, fighter: int) -> bool:
    """Whether the fighter has yet to take a turn in the segment in play."""
    for place in range(state[at.PLACE], plan[at.CARDS]):
        card = get(state, at.ORDER, place)
        first = get(plan, at.CARD_FROM, card)
        if first <= fighter < get(plan, at.CARD_TO, card):
            waiting = place > state[at.PLACE] or fighter >= first + state[at.CURSOR]
            return waiting and segment(state, plan, card) == state[at.NOW]
    return False

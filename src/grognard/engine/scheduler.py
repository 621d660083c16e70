"""Who acts next. Every driver runs this one scheduler; the sampling and exact drivers compile it."""

from grognard.engine import initiative
from grognard.engine import layout as at
from grognard.engine.agenda import next_follow_up, queue, stop_chain
from grognard.engine.layout import NOBODY, Cells, get, put
from grognard.engine.targeting import face_foe, fact, stands, turn_to


def advance(state: Cells, plan: Cells, pause: bool = True) -> int:
    """Move on to the next thing that a driver must attend to.

    STEP: run the step in hand. PICK: call `pick` with a random choice, then run the step in hand.
    ROUND, and TURN if asked to `pause`: one is about to begin. OVER: the fight is decided.
    """
    event = at.NOTHING
    while event == at.NOTHING:
        phase = state[at.PHASE]
        state[at.FLOOR] = 0
        if state[at.DUE]:
            state[at.DUE], event = 0, at.TURN
        elif state[at.DEPTH]:
            event = next_follow_up(state, plan)
        elif phase == at.TURNS:
            event = _next_turn(state, plan)
            if pause and event == at.TURN:
                state[at.DUE] = 1
                return event
        elif phase == at.INITIATIVE:
            event = _next_roll(state, plan)
        elif phase == at.ROUND_START:
            _begin_round(state, plan)
        else:
            event = _next_in_roll_call(state, plan)
        if event == at.TURN:
            event = face_foe(state, plan)
    return event


def look(state: Cells, plan: Cells, role: int, scope: int, column: int) -> int:
    """A counter or a fact, of the actor (role 0) or the target (role 1) of the step in hand."""
    fighter = state[at.ACTOR + role]
    if scope > at.SIDE:
        return fact(state, plan, scope, fighter, state[at.TARGET - role])
    return get(state, column, get(plan, scope, fighter))


def obey(state: Cells, plan: Cells, request: int, role: int, first: int, second: int, third: int) -> bool:
    """Carry out one request of the step in hand. False if it overfills the agenda."""
    fighter, other = state[at.ACTOR + role], state[at.TARGET - role]
    if request == at.QUEUE:
        return queue(state, plan, first, second, fighter, other, third)
    if request == at.SET_STATUS:
        set_status(state, plan, fighter, first)
    elif request == at.STOP_CHAIN:
        stop_chain(state, plan)
    elif stands(state, other):
        turn_to(state, plan, fighter, other)
    return True


def set_status(state: Cells, plan: Cells, fighter: int, status: int) -> None:
    change = (1 if status == at.FIGHTING else 0) - (1 if stands(state, fighter) else 0)
    put(state, at.STATUS, fighter, status)
    if change == 0:
        return
    side = get(plan, at.SIDE, fighter)
    before = get(state, at.STANDING, side)
    put(state, at.STANDING, side, before + change)
    state[at.FIGHTERS_UP] += change
    if before == 0 or before + change == 0:
        state[at.SIDES_UP] += change
    if change > 0:
        return
    for other in range(get(plan, at.FOES_FROM, fighter), get(plan, at.FOES_TO, fighter)):
        mark = get(state, at.MARK, other)
        turn_to(state, plan, other, NOBODY if mark == fighter else mark)
    if get(state, at.GASP, fighter):
        return
    if plan[at.SIMULTANEOUS] and state[at.PHASE] == at.TURNS and initiative.still_due_now(state, plan, fighter):
        put(state, at.GASP, fighter, 1)
        state[at.GASPS] += 1
    else:
        turn_to(state, plan, fighter, NOBODY)


def _enter(state: Cells, phase: int) -> None:
    state[at.PHASE], state[at.CURSOR], state[at.PLACE], state[at.NOW] = phase, 0, 0, 0


def _hand_to(state: Cells, plan: Cells, fighter: int) -> None:
    state[at.TASK] = plan[at.PHASE_TASK + state[at.PHASE]]
    state[at.ACTOR], state[at.TARGET] = fighter, fighter


def _next_in_roll_call(state: Cells, plan: Cells) -> int:
    phase = state[at.PHASE]
    by_side = phase == at.SURPRISE or phase == at.OPENING
    while plan[at.PHASE_TASK + phase] != NOBODY and state[at.CURSOR] < plan[at.SIZE]:
        fighter = state[at.CURSOR]
        state[at.CURSOR] += 1
        if get(plan, at.SIDE, fighter) == fighter if by_side else get(state, at.STATUS, fighter) < at.FLED:
            _hand_to(state, plan, fighter)
            return at.STEP
    if phase == at.FINISH:
        return at.OVER
    if phase < at.OPENING:
        _enter(state, phase + 1)
    elif state[at.SIDES_UP] < 2:
        _enter(state, at.FINISH)
    else:
        _enter(state, at.ROUND_START)
        state[at.TASK], state[at.ACTOR], state[at.TARGET] = 0, 0, 0
        return at.ROUND
    return at.NOTHING


def _begin_round(state: Cells, plan: Cells) -> None:
    if get(state, at.ORDER, 0) == NOBODY:
        initiative.call_for_rolls(state, plan)
        _enter(state, at.INITIATIVE)
    else:
        _enter(state, at.TURNS)


def _next_roll(state: Cells, plan: Cells) -> int:
    roller = initiative.next_roller(state, plan)
    if roller != NOBODY:
        _hand_to(state, plan, roller)
        return at.STEP
    _enter(state, at.TURNS if initiative.settle_order(state, plan) else at.INITIATIVE)
    return at.NOTHING


def _next_turn(state: Cells, plan: Cells) -> int:
    if state[at.GASPS] and state[at.ACTING] != NOBODY and get(state, at.GASP, state[at.ACTING]):
        put(state, at.GASP, state[at.ACTING], 0)
        state[at.GASPS] -= 1
    state[at.ACTING] = NOBODY
    decided = state[at.SIDES_UP] < 2 and state[at.GASPS] == 0
    while not decided and state[at.PLACE] < plan[at.CARDS]:
        card = get(state, at.ORDER, state[at.PLACE])
        if state[at.CURSOR] == 0:
            state[at.NOW] = initiative.segment(state, plan, card)
        first = get(plan, at.CARD_FROM, card)
        for fighter in range(first + state[at.CURSOR], get(plan, at.CARD_TO, card)):
            if stands(state, fighter) or (state[at.GASPS] and get(state, at.GASP, fighter)):
                _hand_to(state, plan, fighter)
                state[at.CURSOR], state[at.ACTING] = fighter - first + 1, fighter
                return at.TURN
        state[at.CURSOR] = 0
        if initiative.segment(state, plan, card) > state[at.NOW]:  # a rule has granted another turn
            initiative.sink(state, plan, state[at.PLACE])
        else:
            state[at.PLACE] += 1
    if plan[at.EVERY_ROUND]:
        initiative.forget_order(state, plan)
    _enter(state, at.FINISH if decided else at.ROUND_END)
    return at.NOTHING

"""The format of the tables, one flat integer array, and the compiled code that walks it.

A link is a cell that holds the address of a node, or MISSING. The array begins with one link for each task,
to a block with a link for each pair of kinds. From there, tests lead to a draw, straight to an outcome, or to DONE.
A column is given as the place in the state where it begins.
"""

from grognard.engine import layout as at
from grognard.engine.layout import Cells, get
from grognard.engine.scheduler import obey
from grognard.engine.targeting import fact

MISSING = 0
KINDS = 0  # the first cell holds the number of kinds
DIRECTORY = 1
TASKS = 1 << 15

TEST, DRAW, OUTCOME = 1, 2, 3  # the first cell of a node
TEST_ROLE, TEST_SCOPE, TEST_COLUMN, TEST_NUMBER, TEST_AT_MOST, TEST_ABOVE = range(1, 7)
DRAW_SIZE, DRAW_COLUMNS = 1, 2  # an alias table: each column is a cut, an outcome and its alias
DRAW_COLUMN = 3
OUTCOME_NUMBER, OUTCOME_REQUESTS, OUTCOME_WRITES, OUTCOME_NEXT, OUTCOME_BODY = range(1, 6)
REQUEST = 5  # cells in a request: the arguments of `obey`
WRITE = 7  # cells in a write: role, scope, column, keep, amount, low, high
DONE = -1  # in a link: the blow is over

# Why a kernel returns. For each but the first, `report` holds the link, task or column concerned.
FINISHED, UNFILLED, OUT_OF_BOUNDS, AGENDA_FULL, ENDLESS, NO_ROOM = range(6)


def first_link(state: Cells, plan: Cells, code: Cells) -> int:
    """The link that the step in hand starts from."""
    link = DIRECTORY + state[at.TASK]
    if code[link] == MISSING:
        return link
    actor, target = state[at.ACTOR], state[at.TARGET]
    other = code[KINDS] if target == actor else get(plan, at.KIND, target)
    return code[link] + get(plan, at.KIND, actor) * (code[KINDS] + 1) + other


def past_tests(state: Cells, plan: Cells, code: Cells, link: int) -> int:
    """Follow tests to a link that is missing, or that holds anything else."""
    node, actor, target = code[link], state[at.ACTOR], state[at.TARGET]
    while node > MISSING and code[node] == TEST:
        role, scope, column = code[node + TEST_ROLE], code[node + TEST_SCOPE], code[node + TEST_COLUMN]
        fighter = target if role else actor
        if scope == at.OWN:
            value = state[column + fighter]
        elif scope <= at.SIDE:
            value = state[column + get(plan, scope, fighter)]
        else:
            value = fact(state, plan, scope, fighter, actor if role else target)
        link = node + (TEST_AT_MOST if value <= code[node + TEST_NUMBER] else TEST_ABOVE)
        node = code[link]
    return link


def apply(state: Cells, plan: Cells, code: Cells, node: int, report: Cells) -> int:
    """Carry out an outcome, as `Ledger.commit` does."""
    cell = node + OUTCOME_BODY
    for _ in range(code[node + OUTCOME_REQUESTS]):
        if not obey(state, plan, code[cell], code[cell + 1], code[cell + 2], code[cell + 3], code[cell + 4]):
            report[0] = code[cell + 2]
            return AGENDA_FULL
        cell += REQUEST
    for _ in range(code[node + OUTCOME_WRITES]):
        holder, column = state[at.ACTOR + code[cell]], code[cell + 2]
        if code[cell + 1] != at.OWN:
            holder = get(plan, code[cell + 1], holder)
        value = state[column + holder] * code[cell + 3] + code[cell + 4]
        if value < code[cell + 5] or value > code[cell + 6]:
            report[0], report[1] = column, value
            return OUT_OF_BOUNDS
        state[column + holder] = value
        cell += WRITE
    return FINISHED

"""Where everything lies in the two integer arrays that the scheduler works on.

The `plan` never changes in a fight; the `state` does. Each is a header and then columns with one cell for
each fighter. The state ends with the agenda, a stack of queued follow-ups. Numba compiles these functions,
and the play driver runs them on lists.
"""

from typing import Protocol


class Cells(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


HEADER = 17
SIZE = 0  # in both headers: the number of fighters
NOBODY = -1

# The plan's header.
WIDTH = 1  # columns in the state
PER_FOE = 2  # the first of the last columns, which are cleared when a fighter turns to another foe
CARDS = 3
EVERY_ROUND = 4
SIMULTANEOUS = 5  # otherwise ties are rolled again
CLOCKED = 6  # rules read the segments, so they are not reduced to an order
SPREAD = 7  # fighters may stand in different bands or ranks
PHASE_TASK = 8  # and on: the task of each phase, or NOBODY

# The plan's columns. A shared counter lies in the cell of the first fighter that shares it.
OWN, GROUP, SIDE = 0, 1, 2
KIND = 3  # the fighter's profile
TARGETING = 4
FOES_FROM, FOES_TO = 5, 6
CARD_FROM, CARD_TO, CARD_ROLLER, CARD_DELAY = 7, 8, 9, 10  # a card is a run of fighters that act together
PLAN_WIDTH = 11
RANDOM, FIRST, WEAKEST = 0, 1, 2

# The state's header.
PHASE = 1
CURSOR = 2  # how far the phase or the card has got
PLACE = 3  # of the card in play, in the order
NOW = 4  # that card's segment
ACTING = 5  # whose turn it is
DUE = 6  # that turn is announced but not begun
TASK, ACTOR, TARGET = 7, 8, 9  # the step in hand
CHOICES, SELECTOR = 10, 11  # the random pick in hand
DEPTH = 12  # of the agenda
FLOOR = 13  # its depth when the step in hand began
SIDES_UP = 14
FIGHTERS_UP = 15
GASPS = 16

SETUP, SURPRISE, OPENING, INITIATIVE, TURNS, ROUND_END, FINISH, ROUND_START = range(8)

# The state's columns. Rules' counters follow them.
STATUS = 0
HP = 1
MARK = 2  # the chosen foe
GASP = 3  # fell in a simultaneous segment, and still has its turn
BAND = 4
BEHIND = 5
LOCKED = 6  # cannot turn to another foe
STANDING = 7  # for each side
OWES_ROLL, ROLL, SEGMENT = 8, 9, 10  # a card's segment lies in the cell of its first fighter
ORDER = 11  # the cards, by place
FIXED_WIDTH = 12
FIGHTING, FLED, DEAD = 0, 3, 4

# An entry on the agenda.
QUEUED_TASK, QUEUED_SELECTOR, QUEUED_ACTOR, QUEUED_TARGET, QUEUED_SEEN, QUEUED_LEFT = range(6)
ENTRY = 6

# The bits of a selector.
FOES, ALLIES, NEAR, FALLEN, NOT_TARGET, BESIDE, AS_LISTED, AT_RANDOM = (1 << bit for bit in range(8))
ONLY_SELF, ONLY_TARGET, OWN_FOE, TARGETS_FOE, ANSWERS, ACTS, LATER = (1 << bit for bit in range(8, 15))

# What the scheduler asks of a driver.
NOTHING, STEP, PICK, TURN, ROUND, OVER = range(6)

# What a step may ask of the scheduler.
SET_STATUS, QUEUE, STOP_CHAIN, FACE_ACTOR = range(4)

# Facts about a fighter that the scheduler works out when asked. They are read like scopes of a counter.
HAS_THE_TURN, FACES_OTHER, ENGAGED, SCREENED, GROUP_STANDING = range(3, 8)


def size(cells: Cells) -> int:
    """The number of fighters. It has a function to itself so that the compiler can be told it never changes."""
    return cells[SIZE]


def get(cells: Cells, column: int, fighter: int) -> int:
    return cells[HEADER + column * size(cells) + fighter]


def put(cells: Cells, column: int, fighter: int, value: int) -> None:
    cells[HEADER + column * size(cells) + fighter] = value


def entry_at(plan: Cells, depth: int) -> int:
    """Where the agenda's entry at this depth begins."""
    return HEADER + plan[WIDTH] * plan[SIZE] + depth * ENTRY

"""A fight as it is laid out to be looked at: the referee's board, and the part of it that players may see."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from grognard.engine import Profile, Stage, Status, snapshot
from grognard.engine import layout as at
from grognard.engine.declarations import Flag, Stored
from grognard.engine.fighter import SHARED
from grognard.engine.layout import get
from grognard.engine.rule import declared
from grognard.library.catalogue import all_rules
from grognard.table.attempt import so_far
from grognard.table.model import Fight, Member, Wounds
from grognard.table.sitting import Sitting


@dataclass(frozen=True)
class Gauge:
    """A counter that the referee may see and change."""

    key: str
    label: str
    value: int
    flag: bool
    lapses: bool
    """A rule looks at it when a round ends."""

    def __str__(self) -> str:
        return self.label if self.flag else f"{self.label} {self.value}"


@dataclass(frozen=True)
class Piece:
    member: Member
    profile: Profile
    side: int
    status: str
    hp: int
    full: int
    """0 until its hit points are rolled."""
    ac: int
    soak: int
    gauges: tuple[Gauge, ...]
    band: int | None
    acting: bool

    @property
    def share(self) -> float:
        """Of its hit points that it has left."""
        return min(max(self.hp / self.full, 0), 1) if self.full else 1


@dataclass(frozen=True)
class Card:
    """Like fighters who act together."""

    pieces: tuple[Piece, ...]
    segment: int | None
    done: bool


@dataclass(frozen=True)
class Board:
    round: int
    cards: list[Card]
    pieces: list[Piece]
    winner: str | None
    round_end: list[str]
    notices: tuple[str, ...]
    upkeep: dict[str, list[str]]
    """What the rules will look at when the round ends, and for whom."""

    @property
    def acting(self) -> Piece | None:
        return next((piece for piece in self.pieces if piece.acting), None)


def lay_out(fight: Fight, wounds: Mapping[str, Wounds]) -> Board:
    sitting, round_end = so_far(fight, wounds)
    battle, state = sitting.battle, sitting.state
    pieces = {number: _piece(sitting, number) for number, one in enumerate(sitting.members) if not one.removed}
    cards = []
    for place, card in enumerate(snapshot.cards_in_order(sitting) or range(battle.plan[at.CARDS])):
        sharing = snapshot.on_card(battle, card)
        segment = get(state, at.SEGMENT, sharing.start)
        shown = segment if battle.plan[at.CLOCKED] and sitting.acting is not None and segment < 1000 else None
        for _, like in groupby(filter(pieces.__contains__, sharing), battle.kinds.__getitem__):
            numbers = list(like)
            done = sitting.acting is not None and (place, numbers[-1]) < (state[at.PLACE], sitting.acting)
            cards.append(Card(tuple(pieces[number] for number in numbers), shown, done))
    winner = None if sitting.winner is None else battle.sides[sitting.winner].name
    present = list(pieces.values())
    return Board(sitting.round, cards, present, winner, round_end, sitting.muster.scenario.warnings, _upkeep(present))


def _piece(sitting: Sitting, number: int) -> Piece:
    battle, band = sitting.battle, sitting.counters.get("band")
    timed = {hook.rule for hook in battle.hooks[Stage.ROUND_END]}
    gauges = tuple(
        Gauge(key, one.label, sitting.read(one, number), isinstance(one, Flag), one.rule in timed and not one.lasting)
        for key, one in sitting.counters.items()
        if one.label and key != "hp"
    )
    ac, soak = sitting.defences(number)
    return Piece(
        member=sitting.members[number],
        profile=battle.profiles[battle.kinds[number]],
        side=sitting.muster.sides[number],
        status=sitting.status(number).name.lower(),
        hp=sitting.hp(number),
        full=sitting.full(number),
        ac=ac,
        soak=soak,
        gauges=gauges,
        band=sitting.read(band, number) if band else None,
        acting=number == sitting.acting,
    )


def _upkeep(pieces: list[Piece]) -> dict[str, list[str]]:
    present = [piece for piece in pieces if Status[piece.status.upper()] < Status.FLED]
    upkeep = defaultdict(list)
    for piece in present:
        labels = [gauge.label for gauge in piece.gauges if gauge.value and gauge.lapses]
        for label in labels + ["dying"] * (piece.status == "dying"):
            upkeep[label].append(piece.member.name)
    return {label: ["everyone"] if len(names) == len(present) else names for label, names in upkeep.items()}


def lasting_marks(wounds: Wounds, profile: Profile) -> list[str]:
    """What a character carries between fights, besides lost hit points."""
    counters = [*SHARED.values(), *(one for rule in all_rules().values() for one in declared(rule, Stored))]
    return [
        one.label if isinstance(one, Flag) else f"{one.label} {wounds.counters[one.key]}"
        for one in counters
        if one.label and one.key != "hp" and wounds.counters.get(one.key) not in (None, one.start(profile))
    ]


@dataclass(frozen=True)
class Glimpse:
    """A fighter as the players see it. Pages for players are given nothing else."""

    name: str
    ally: bool
    status: str
    health: str
    """Numbers for the party, and a word for anyone else."""
    share: float | None
    conditions: tuple[str, ...]
    band: int | None
    acting: bool


def glimpses(board: Board, party: set[str]) -> list[Glimpse]:
    """In the order of turns. `party` holds the ids of the characters' groups."""
    seen = []
    for piece in (piece for card in board.cards for piece in card.pieces if not piece.member.hidden):
        own = piece.member.group in party
        word = "unhurt" if piece.share == 1 else "hurt" if piece.share > 0.5 else "badly hurt"
        seen.append(
            Glimpse(
                name=piece.member.name,
                ally=not piece.side,
                status=piece.status,
                health=f"{piece.hp}/{piece.full} hp" if own and piece.full else word,
                share=piece.share if own else None,
                conditions=tuple(str(gauge) for gauge in piece.gauges if gauge.value and (own or gauge.flag)),
                band=piece.band,
                acting=piece.acting,
            )
        )
    return seen

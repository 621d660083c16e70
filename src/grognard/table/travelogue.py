"""What a campaign keeps of its travels: the map, the tables and the journal. This is format 1 of each."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, Self, TypeVar

from pydantic import Field, model_validator

from grognard.errors import GrognardError
from grognard.library.files import within
from grognard.table.draft import Draft
from grognard.table.model import Id, Saved
from grognard.travel import limits
from grognard.travel.customs import Customs
from grognard.travel.journey import SUPPLIES, Day, Standing
from grognard.travel.maps import HexMap, read_map
from grognard.travel.routes import Route
from grognard.travel.tables import RoadTables, our_tables, read_tables
from grognard.travel.terrain import COSTS, read_costs


class Section(Saved):
    format: Literal[1] = 1


class Atlas(Section):
    text: str = ""
    """Only the map's hexes and paths are kept."""
    costs: str = ""
    tables: str = ""
    tables_in_toml: bool = False

    @property
    def hexmap(self) -> HexMap | None:
        return _read_map(self.text, self.costs) if self.text else None

    @property
    def road_tables(self) -> RoadTables:
        return _read_tables(self.tables, self.tables_in_toml) if self.tables else our_tables()


@lru_cache(maxsize=2)
def _read_map(text: str, costs: str) -> HexMap:
    with within("The map"):
        return read_map(text, read_costs([costs]))


@lru_cache(maxsize=2)
def _read_tables(text: str, toml: bool) -> RoadTables:
    with within("The tables"):
        return read_tables(text, toml=toml)


class Page(Saved):
    """One day of the journal."""

    day: Day
    travellers: dict[Id, str]
    """The names of those who were alive that morning."""
    fights: dict[str, Id] = Field(default_factory=dict)
    """By event, the encounter that it became."""
    injuries: list[str] = Field(default_factory=list)
    """The events whose injury has been taken off."""


class Leg(Saved):
    """The days spent on one route."""

    route: Route
    pages: list[Page] = Field(default_factory=list)


class Throw(Saved):
    """A day that is waiting for a die from the table."""

    rest: bool = False
    changes: dict[str, int] | None = None
    """If it is the last day over again, the results that were overruled."""
    faces: list[int] = Field(default_factory=list)
    asks: str = ""


class Travelogue(Section):
    customs: Customs = Field(default_factory=Customs)
    real_dice: bool = False
    legs: list[Leg] = Field(default_factory=list)
    now: Standing = Field(default_factory=Standing)
    yesterday: Standing = Field(default_factory=Standing)
    """At the dawn of the last day, from which that day can be played again."""
    waiting: Throw | None = None

    @property
    def leg(self) -> Leg:
        if not self.legs:
            raise GrognardError("Choose a route first.")
        return self.legs[-1]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        whole = all(state.supplies.keys() == SUPPLIES.keys() for state in (self.now, self.yesterday))
        for leg in self.legs:
            days = [page.day for page in leg.pages]
            places = [place for day in days for place in (*day.march.points, *(event.place for event in day.events))]
            places += [at for state in (self.now, self.yesterday) for at in (state.at, state.camp) if leg is self.leg]
            grounds = {place.ground for place in leg.route.places}
            whole &= all(ground.terrain in COSTS and 1 <= ground.cost <= limits.COST for ground in grounds)
            whole &= all(0 <= place <= leg.route.hexes for place in places) and all(day.march.points for day in days)
        if not whole:
            raise GrognardError("it names a place or a supply that it does not hold.")
        return self


S = TypeVar("S", bound=Section)


def read(draft: Draft, kind: type[S]) -> S:
    with within(f"The saved {kind.__name__.lower()}"):
        return kind.model_validate(draft.section(kind.__name__.lower()))


@contextmanager
def changing(draft: Draft, kind: type[S]) -> Iterator[S]:
    yield (part := read(draft, kind))
    section = draft.section(kind.__name__.lower())
    section.clear()
    section.update(part.model_dump(mode="json"))

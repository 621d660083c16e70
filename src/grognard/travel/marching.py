"""How far a day's movement points go. Part-hexes are never tracked, so points left over are lost."""

from dataclasses import dataclass

from grognard.travel.customs import Customs
from grognard.travel.routes import Route


@dataclass(frozen=True)
class March:
    """One day's movement."""

    points: tuple[int, ...]
    """For each point spent, the place on the route that it is spent in."""
    reached: int
    """The last place that the party has wholly entered."""
    slogged: int = 0
    """Days spent so far on the next place, if it costs more than a day's points."""

    @property
    def camp(self) -> int:
        return self.points[-1]


def march(route: Route, customs: Customs, at: int, slogged: int = 0) -> March:
    left, ahead = customs.points, route.places[at + 1].ground
    if ahead.cost > left:
        done = slogged + 1 >= customs.days_to_cross(ahead)
        return March((at + 1,) * left, at + done, 0 if done else slogged + 1)
    points: list[int] = []
    while at < route.hexes and (cost := route.places[at + 1].ground.cost) <= left:
        at, left = at + 1, left - cost
        points += [at] * cost
    return March(tuple(points), at)


def itinerary(route: Route, customs: Customs) -> list[March]:
    """Each day's march, if nothing delays the party."""
    marches = [march(route, customs, 0)]
    while marches[-1].reached < route.hexes:
        marches.append(march(route, customs, marches[-1].reached, marches[-1].slogged))
    return marches

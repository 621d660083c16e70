"""The campaign's own monsters, weapons, spells and items, and the preview of a paste or a file."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from grognard.campaign import abilities, library
from grognard.campaign.groups import find_group, stored_spec
from grognard.campaign.library import Shelf, library_of
from grognard.errors import GrognardError
from grognard.importers import Readings
from grognard.scenario.creatures.armoury import read_weapon
from grognard.scenario.creatures.fighters import read_fighter
from grognard.scenario.creatures.revising import revised
from grognard.web.forms.arms import as_table
from grognard.web.forms.bestiary import Opened
from grognard.web.forms.editor import Written
from grognard.web.forms.fighter import Chosen
from grognard.web.site import Act, Feature, Posted, Referee, draw, referee_router

router, reader = referee_router(), APIRouter()
feature = Feature([router, reader], links=[("Library", "/library")])


class Edited(Written):
    was: str | None = None
    """Its name in the library, unless it is new."""


class Named(Posted):
    name: str


class InWords(Named):
    text: str
    edited: bool = False


@router.get("/library")
def page(visit: Referee, creature: str = "", weapon: str = "", ability: str = "") -> HTMLResponse:
    with visit.reading() as draft:
        own = library_of(draft)
        weapons = {name: read_weapon(table) for name, table in own.weapons.items()}
        editing = {"creature": creature, "weapon": weapon, "ability": ability}
        shelves = {"library": own, "weapons": weapons, "abilities": abilities.own_abilities(draft.campaign)}
        return visit.page("library.html", None, campaign=draft.campaign, editing=editing, **shelves)


@reader.post("/stat-blocks")
def preview(body: Chosen) -> HTMLResponse:
    """It changes nothing. It is posted because a paste can be too long for an address."""
    try:
        paste = body.pasted if body.paste else None
    except GrognardError as error:
        return draw("pasted.html", paste=None, fault=str(error))
    return draw("pasted.html", paste=paste, fault="", read_fighter=read_fighter)


@reader.post("/bestiaries")
def list_creatures(body: Opened) -> HTMLResponse:
    """It changes nothing either."""
    try:
        return draw("opened.html", found=body.read(), fault="", read_fighter=read_fighter)
    except GrognardError as error:
        return draw("opened.html", found=Readings(), fault=str(error))


@router.post("/library/add")
def add(act: Act, body: Chosen) -> dict[str, Any]:
    with act() as draft:
        fighters, remarks = body.fighters(library_of(draft), act.site.dice)
        if len(body.ticked) > 1:
            names, remarks = library.keep_bestiary(draft, fighters)
        else:
            names = [library.keep_creature(draft, one) for one in fighters]
        draft.label = f"Keep {', '.join(names)[:60]} in the library"
    return act.done(say=remarks) | body.left_over()


@router.post("/encounters/{own}/groups/{group}/keep")
def keep(act: Act, own: str, group: str) -> dict[str, Any]:
    with act() as draft:
        name = library.keep_creature(draft, find_group(draft.encounter(own).groups, group).fields)
        draft.label = f"Keep {name} in the library"
    return act.done(say=[f"{name} is in the library, and can be added to any encounter by name."])


@router.post("/library/creatures/edit")
def edit_creature(act: Act, body: Edited) -> dict[str, Any]:
    with act(f"Edit {body.was} in the library") as draft:
        before = (own := library_of(draft)).entry("creatures", body.was or "")
        spec, remarks = revised(stored_spec(before), body.read(own.weapons, before))
        library.keep_creature(draft, spec, body.was)
    return act.done(go="/library", say=remarks)


@router.post("/library/weapons/edit")
def edit_weapon(act: Act, body: Edited) -> dict[str, Any]:
    with act() as draft:
        if (weapon := body.read().get("weapon")) is None:
            raise GrognardError("Give one weapon, with its name and damage, as in: bone hook (1d10)")
        draft.label = f"Keep {library.keep_weapon(draft, as_table(weapon), body.was)} in the library"
    return act.done(go="/library")


@router.post("/library/abilities/edit")
def edit_ability(act: Act, body: InWords) -> dict[str, Any]:
    with act(f"Keep {body.name[:60]} in the library") as draft:
        abilities.keep_ability(draft.campaign, body.name, body.text, edited=body.edited)
    return act.done(go="/library")


@router.post("/library/abilities/remove")
def remove_ability(act: Act, body: Named) -> dict[str, Any]:
    with act(f"Remove {body.name[:60]} from the library") as draft:
        abilities.discard_ability(draft.campaign, body.name)
    return act.done(say=[f"Removed {body.name} from the library. For whoever has it, it is now yours to rule on."])


@router.post("/library/{shelf}/remove")
def remove(act: Act, shelf: Shelf, body: Named) -> dict[str, Any]:
    with act(f"Remove {body.name[:100]} from the library") as draft:
        library.discard(draft, shelf, body.name)
    return act.done(say=[f"Removed {body.name} from the library. Copies that are in use stay as they are."])

"""Puts the app together."""

import re
import sqlite3

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from grognard.dice import DiceSource, SeededDice
from grognard.errors import GrognardError
from grognard.table.draft import MissingError
from grognard.table.journal import StaleError
from grognard.table.store import Store
from grognard.web import campaigns, encounters, fights, journey, lab, party, players, rules, survey
from grognard.web.guard import OPEN_TO_ALL, Guard
from grognard.web.site import HERE, Site, draw

WINGS = (
    encounters.wing,
    fights.wing,
    party.wing,
    rules.wing,
    lab.wing,
    journey.wing,
    players.wing,
    survey.wing,
    campaigns.wing,
)


def create_app(store: Store, dice: DiceSource | None = None, lan_host: str | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.site = site = Site(store, WINGS, dice or SeededDice(), lan_host)
    store.on_change = site.herald.announce
    for wing in WINGS:
        for router in wing.routers:
            app.include_router(router)
    app.mount("/static", StaticFiles(directory=HERE / "static"))
    app.add_middleware(Guard, secret=store.secret, hosts=[lan_host] if lan_host else [])
    for kind in (GrognardError, HTTPException, RequestValidationError, ValidationError, sqlite3.Error):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    status = 409 if isinstance(error, StaleError) else 404 if isinstance(error, MissingError) else 400
    message = str(error)
    if isinstance(error, sqlite3.Error):
        status, message = 500, f"The campaigns' file could not be used, so nothing was changed: {error}."
    elif isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "input")
        fault = first["msg"].removeprefix("Input ").removeprefix("String ").split(", unable")[0]
        fault = "may not hold line breaks" if first["type"] == "string_pattern_mismatch" else fault
        message = f"{field[:60]}: {fault}."
    if "x-fragment" in request.headers:
        return draw("notice.html", status, message=message)
    if request.method == "GET":
        campaign = re.match(r"/campaigns/[0-9]+(?=/encounters/|/lab/)", request.url.path)
        referee = not request.url.path.startswith(OPEN_TO_ALL)
        return draw("error.html", status, message=message, referee=referee, back=campaign[0] if campaign else "/")
    return JSONResponse({"error": message}, status)

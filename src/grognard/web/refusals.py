"""How a request is refused: as a page, as a part of one, or as the reply to an action."""

import sqlite3
from contextlib import suppress
from json import JSONDecodeError

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from grognard.campaign.storage.damage import DamagedError, means_damage
from grognard.campaign.storage.draft import MissingError
from grognard.campaign.storage.journal import StaleError
from grognard.campaign.storage.recovery import offers
from grognard.errors import GrognardError
from grognard.scenario.files import complaint
from grognard.web.site import Visit, draw, site_of

FAULTS = (GrognardError, HTTPException, RequestValidationError, ValidationError, sqlite3.Error, JSONDecodeError)
"""What `answer_fault` can put into words."""
_NO_PAGE = 404, "There is no such page."


def refusal(request: Request, status: int, message: str, visit: Visit | None = None) -> Response:
    if "x-fragment" in request.headers:
        page = draw("notice.html", message=message)
    elif request.method != "GET":
        return JSONResponse({"error": message}, status)
    elif visit:
        page = visit.page("error.html", message=message)
    else:
        page = draw("error.html", message=message, referee=request.state.referee)
    page.status_code = status
    return page


def answer_fault(request: Request, error: Exception) -> Response:
    visit = getattr(request.state, "visit", None)
    if isinstance(error, sqlite3.Error | JSONDecodeError):
        error, visit = _damage_behind(request, error, visit), None
    if isinstance(error, DamagedError):
        return _answer_damage(request, error)
    try:
        return refusal(request, *_in_words(error), visit)
    except (GrognardError, sqlite3.Error, JSONDecodeError) as second:  # the campaign's own part cannot be read
        found = _damage_behind(request, second, visit)
        return (
            _answer_damage(request, found) if isinstance(found, DamagedError) else refusal(request, *_in_words(found))
        )


def answer_failure(request: Request, error: Exception) -> Response:
    """For a fault of Grognard's own. The server goes on to print it."""
    return refusal(request, 500, "Grognard failed at that. Everything before it is saved. Its window says why.")


def _damage_behind(request: Request, error: Exception, visit: Visit | None) -> Exception:
    """The file was sound when it was opened, so look again."""
    store = site_of(request).store
    if means_damage(error) and not store.closed:
        with suppress(OSError, sqlite3.Error):
            store.look_for_damage()
            for own, name in store.damaged().items():
                if visit is None or own == visit.journal.id:
                    return DamagedError(own, name)
    return error


def _answer_damage(request: Request, error: DamagedError) -> Response:
    if not request.state.referee:
        return refusal(request, 409, "The campaign cannot be shown for now. Ask the referee.")
    if request.method != "GET" or "x-fragment" in request.headers:
        return refusal(request, 409, str(error))
    damaged = [offer for offer in offers(site_of(request).store) if offer[0] == error.campaign]
    page = draw("error.html", message=str(error), damaged=damaged)
    page.status_code = 409
    return page


def _in_words(error: Exception) -> tuple[int, str]:
    match error:
        case sqlite3.Error() | JSONDecodeError():
            return 500, f"The campaigns' file could not be used, so nothing was changed: {error}."
        case StaleError():
            return 409, str(error)
        case MissingError():
            return 404, str(error)
        case HTTPException():
            return _NO_PAGE if error.status_code in (404, 405) else (error.status_code, error.detail)
        case RequestValidationError():
            first = error.errors()[0]
            part_of_request, *field = first["loc"]
            return _NO_PAGE if part_of_request == "path" else (400, complaint(first | {"loc": field}))
        case ValidationError():
            return 400, complaint(error.errors()[0])
    return 400, str(error)

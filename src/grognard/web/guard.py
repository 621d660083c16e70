"""What every request must pass before any route sees it."""

import re
import secrets
from collections.abc import Collection
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grognard.campaign.limits import CAMPAIGN_BYTES
from grognard.web import limits
from grognard.web.refusals import refusal
from grognard.web.site import site_of

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_OPEN_TO_ALL = ("/play/", "/static/")
_NOT_THE_REFEREE = (
    "This page is the referee's. If that is you, open the link that Grognard printed when it started. "
    "Players have a link of their own."
)
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Everything is the referee's alone unless its path says otherwise, so a new route cannot be left open."""

    def __init__(self, app: ASGIApp, secret: str, hosts: Collection[str] = ()) -> None:
        self.app, self.secret, self.hosts = app, secret, {host.lower() for host in (*_LOOPBACK, *hosts)}
        # Browsers share cookies between ports, so each data folder's has a name of its own.
        self.cookie = "grognard-" + sha256(secret.encode()).hexdigest()[:8]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        by_link = self._is_secret(request.query_params.get("key", ""))
        request.state.referee = by_link or self._is_secret(request.cookies.get(self.cookie, ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if by_link:
                    cookie = f"{self.cookie}={self.secret}; Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        objection = self._objection(request)
        answer = refusal(request, *objection) if objection else self.app
        return await answer(scope, receive, send_with_headers)

    def _is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.secret.encode())

    def _objection(self, request: Request) -> tuple[int, str] | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "").lower()
        name = re.sub(r":[0-9]+$", "", host).strip("[]")
        reached_at, _ = request.scope.get("server") or (None, None)
        if name not in {*self.hosts, reached_at, (site_of(request).lan_host or "localhost").lower()}:
            return 400, "Grognard does not answer to that host name. Use a link that it printed."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "Requests from other sites are refused."
        if not (request.state.referee or path.startswith(_OPEN_TO_ALL)):
            return 403, _NOT_THE_REFEREE
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        if int(headers.get("content-length", 0)) > (most := _most_bytes(path)):
            return 413, f"That is too large. At most {most:,} bytes can be sent here at once."
        return None


def _most_bytes(path: str) -> int:
    if path.startswith(_OPEN_TO_ALL):
        return limits.PLAYER_REQUEST_BYTES
    if path.endswith("/journey/map"):
        return limits.MAP_REQUEST_BYTES
    return {"/import": CAMPAIGN_BYTES, "/bestiaries": limits.BESTIARY_REQUEST_BYTES}.get(path, limits.REQUEST_BYTES)

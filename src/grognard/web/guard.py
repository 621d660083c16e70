"""What every request must pass before any route sees it."""

import secrets
from collections.abc import Collection
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grognard.table.limits import CAMPAIGN_BYTES
from grognard.web import limits

LOOPBACK = ("127.0.0.1", "localhost", "::1")
OPEN_TO_ALL = ("/play/", "/static/")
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

    def __init__(self, app: ASGIApp, secret: str, hosts: Collection[str]) -> None:
        self.app, self.secret, self.hosts = app, secret, {host.lower() for host in (*LOOPBACK, *hosts)}
        # Browsers share cookies between ports, so each data folder's has a name of its own.
        self.cookie = "grognard-" + sha256(secret.encode()).hexdigest()[:8]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        by_link = self._is_secret(request.query_params.get("key", ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if by_link:
                    cookie = f"{self.cookie}={self.secret}; Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        if refusal := self._refusal(request, by_link or self._is_secret(request.cookies.get(self.cookie, ""))):
            return await PlainTextResponse(*refusal)(scope, receive, send_with_headers)
        return await self.app(scope, receive, send_with_headers)

    def _is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.secret.encode())

    def _refusal(self, request: Request, referee: bool) -> tuple[str, int] | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "").lower()
        name = (host.rpartition(":")[0] if host.rpartition(":")[2].isdigit() else host).strip("[]")
        if name not in self.hosts and name != (request.scope.get("server") or [None])[0]:
            return "Grognard does not answer to that host name. Use a link that it printed.", 400
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Requests from other sites are refused.", 403
        for_all = path.startswith(OPEN_TO_ALL)
        if not (referee or for_all):
            return "This page is the referee's. Open the link that `grognard serve` printed.", 403
        if "transfer-encoding" in headers:
            return "A request must state its length.", 411
        most = limits.PLAYER_REQUEST_BYTES if for_all else CAMPAIGN_BYTES if path == "/import" else limits.REQUEST_BYTES
        if int(headers.get("content-length", 0)) > most:
            return f"That is larger than the limit of {most:,} bytes.", 413
        return None

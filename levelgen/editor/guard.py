"""The editor changes files, so it answers only its own page."""

import hashlib
import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
TOKEN_HEADER = "X-Levelgen-Token"
API_PATH = "/api/"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def play_key(token: str) -> str:
    """A frame cannot send a header, so the game's address has a secret that allows only reading."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Guard:
    """The Host stops a name that was rebound to this machine, the Origin stops another site's
    page, and the token stops everything else that can reach the port."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] != "lifespan" else None
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers, port = Headers(scope=scope), scope["server"][1]
        host = headers.get("Host", "")
        ports = (f":{port}", "") if port == 80 else (f":{port}",)
        if host not in (name + end for name in LOOPBACK_NAMES for end in ports):
            return "The editor answers only at the address that `levelgen edit` printed."
        if headers.get("Origin", f"http://{host}") != f"http://{host}":
            return "The editor answers only its own page."
        given = headers.get(TOKEN_HEADER, "").encode()
        if scope["path"].startswith(API_PATH) and not secrets.compare_digest(given, self._token):
            return "This page is not of this run. Open the address that `levelgen edit` printed."
        return None

"""The scoreboard's routes. docs/reference/scoreboard.md describes them."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from levelgen.server.scoreboard import limits
from levelgen.server.scoreboard.credentials import checked_code, checked_secret
from levelgen.server.scoreboard.names import checked_name
from levelgen.server.scoreboard.refusal import Refusal
from levelgen.server.scoreboard.scoring import ROUND_FIELDS
from levelgen.server.scoreboard.store import Reply, Scoreboard

HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
log = logging.getLogger(__name__)


def make_api(
    scoreboard: Scoreboard, origins: Sequence[str] = (), clock: Callable[[], float] = time.time
) -> Starlette:
    """Pages of the `origins` may call it, besides those of its own."""
    requests = limits.RateCounter(limits.REQUESTS)

    async def create(request: Request) -> Reply:
        body = await _body(request, ["name"], optional=["secret"])
        name = checked_name(body["name"])
        secret = checked_secret(body["secret"]) if "secret" in body else None
        return await run_in_threadpool(scoreboard.create, name, _client(request), secret)

    async def recover(request: Request) -> Reply:
        body = await _body(request, ["name", "code"])
        name, code = checked_name(body["name"]), checked_code(body["code"])
        return await run_in_threadpool(scoreboard.recover, name, code, _client(request))

    async def record(request: Request) -> Reply:
        played = scoreboard.scoring.checked_round(await _body(request, ROUND_FIELDS))
        return await run_in_threadpool(scoreboard.record, _token(request), played)

    async def profile(request: Request) -> Reply:
        return await run_in_threadpool(scoreboard.profile, _token(request))

    async def top(_: Request) -> Reply:
        return await run_in_threadpool(scoreboard.top)

    def route(method: str, path: str, handle: Callable[[Request], Awaitable[Reply]]) -> Route:
        async def endpoint(request: Request) -> Response:
            requests.spend(_client(request), clock())
            return JSONResponse(await handle(request), headers=HEADERS)

        return Route(path, endpoint, methods=[method])

    api = Starlette(
        routes=[
            route("POST", "/profiles", create),
            route("POST", "/recoveries", recover),
            route("POST", "/rounds", record),
            route("GET", "/profile", profile),
            route("GET", "/top", top),
        ],
        middleware=[
            Middleware(
                CORSMiddleware,
                allow_origins=origins,
                allow_methods=["GET", "POST"],
                allow_headers=["Authorization"],
                expose_headers=["Retry-After"],
            )
        ],
        exception_handlers=dict.fromkeys((Refusal, HTTPException, sqlite3.Error), _error_reply),
    )
    api.router.redirect_slashes = False  # behind a proxy the redirect would lead nowhere
    return api


def _error_reply(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, HTTPException):
        message = f"{request.method} is not allowed here." if error.headers else "No such route."
        refusal = Refusal(error.status_code, "no_route", message, dict(error.headers or {}))
    else:
        log.error("The scoreboard's file cannot be used: %s.", error)
        refusal = Refusal(503, "unavailable", "The scoreboard cannot be used just now.")
    body = {"error": refusal.error, "message": str(refusal)}
    if refusal.rule:
        body["rule"] = refusal.rule
    return JSONResponse(body, refusal.status, HEADERS | refusal.headers)


def _client(request: Request) -> str:
    return limits.client_key(request.client.host if request.client else "")


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _body(
    request: Request, fields: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    """These fields of the request's JSON object. Any others, such as points, are ignored."""
    # Browsers send this type to another origin only after asking it.
    media_type = request.headers.get("Content-Type", "").partition(";")[0]
    if media_type.strip().lower() != "application/json":
        raise Refusal(415, "bad_body", "Send the header `Content-Type: application/json`.")
    try:
        body = json.loads(await _limited_bytes(request))
    except (ValueError, RecursionError) as error:
        raise Refusal(400, "bad_body", "The body is not valid JSON.") from error
    if missing := [key for key in fields if not isinstance(body, dict) or key not in body]:
        raise Refusal(400, "bad_body", f"The body must be an object with {', '.join(missing)}.")
    return {key: body[key] for key in (*fields, *optional) if key in body}


async def _limited_bytes(request: Request) -> bytes:
    data, close = b"", {"Connection": "close"}
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > limits.MAX_BODY_BYTES:
                    message = f"The body is larger than {limits.MAX_BODY_BYTES} bytes."
                    raise Refusal(413, "bad_body", message, close)
    except (TimeoutError, ClientDisconnect) as error:
        message = f"The body did not arrive within {limits.BODY_SECONDS} s."
        raise Refusal(408, "bad_body", message, close) from error
    return data

"""What the scoreboard's routes and the collector's share: JSON, refusals, origins and a rate."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from levelgen.server.rates import Limit, RateCounter, client_key
from levelgen.server.refusal import Refusal

Handler = Callable[[Request], Awaitable[dict[str, Any]]]

BODY_SECONDS = 10
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
log = logging.getLogger(__name__)


def json_api(
    subject: str,
    routes: Sequence[tuple[str, str, Handler]],
    origins: Sequence[str],
    limit: Limit,
    clock: Callable[[], float],
) -> Starlette:
    """A route is a method, a path and its handler. `subject` names the service in errors."""
    requests = RateCounter(limit)

    def route(method: str, path: str, handle: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            requests.spend(client_of(request), clock())
            return JSONResponse(await handle(request), headers=HEADERS)

        return Route(path, endpoint, methods=[method])

    failures = (Refusal, HTTPException, sqlite3.Error)
    api = Starlette(
        routes=[route(*one) for one in routes],
        middleware=[
            Middleware(
                CORSMiddleware,
                allow_origins=origins,
                allow_methods=["GET", "POST"],
                allow_headers=["Authorization"],
                expose_headers=["Retry-After"],
            )
        ],
        exception_handlers=dict.fromkeys(failures, partial(_error_reply, subject)),
    )
    api.router.redirect_slashes = False  # behind a proxy the redirect would lead nowhere
    return api


def _error_reply(subject: str, request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, HTTPException):
        message = f"{request.method} is not allowed here." if error.headers else "No such route."
        refusal = Refusal(error.status_code, "no_route", message, dict(error.headers or {}))
    else:
        log.error("%s's file cannot be used: %s.", subject, error)
        refusal = Refusal(503, "unavailable", f"{subject} cannot be used just now.")
    body = {"error": refusal.error, "message": str(refusal)}
    if refusal.rule:
        body["rule"] = refusal.rule
    return JSONResponse(body, refusal.status, HEADERS | refusal.headers)


def client_of(request: Request) -> str:
    return client_key(request.client.host if request.client else "")


async def json_body(
    request: Request, most_bytes: int, fields: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    """Returns these fields of the request's JSON object. Others, such as points, are ignored."""
    # Browsers send this type to another origin only after asking it.
    media_type = request.headers.get("Content-Type", "").partition(";")[0]
    if media_type.strip().lower() != "application/json":
        raise Refusal(415, "bad_body", "Send the header `Content-Type: application/json`.")
    try:
        body = json.loads(await _limited_bytes(request, most_bytes))
    except (ValueError, RecursionError) as error:
        raise Refusal(400, "bad_body", "The body is not valid JSON.") from error
    if missing := [key for key in fields if not isinstance(body, dict) or key not in body]:
        raise Refusal(400, "bad_body", f"The body must be an object with {', '.join(missing)}.")
    return {key: body[key] for key in (*fields, *optional) if key in body}


async def _limited_bytes(request: Request, most_bytes: int) -> bytes:
    data, close = b"", {"Connection": "close"}
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most_bytes:
                    message = f"The body is larger than {most_bytes} bytes."
                    raise Refusal(413, "bad_body", message, close)
    except (TimeoutError, ClientDisconnect) as error:
        message = f"The body did not arrive within {BODY_SECONDS} s."
        raise Refusal(408, "bad_body", message, close) from error
    return data
